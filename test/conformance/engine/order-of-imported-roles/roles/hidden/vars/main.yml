by_section: hidden
