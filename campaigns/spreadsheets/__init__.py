"""Skills and characters as CSV and XLSX files."""
