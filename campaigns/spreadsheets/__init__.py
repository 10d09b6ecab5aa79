"""Import and export of skills and characters as CSV and XLSX files.

An import goes through these modules in turn: `opening` turns bytes into sheets, `reading` decides what each
sheet and column means, `parsing` and `long_cells` read the rows, `plan` works out the changes, and `services`
saves them. Stat blocks take the same way, once `stat_blocks` has made a sheet of them.
`mapping_step` shows the GM the guesses and questions, and `answers` reads the GM's replies.
"""
