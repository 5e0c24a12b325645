{by_nesting: outer, by_section: outer}
