by_section: late
