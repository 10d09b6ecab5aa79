"""Any dice, written as a formula."""
