"""Times every address, in a small campaign and a large one."""
