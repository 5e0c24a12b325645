by_nesting: inner
