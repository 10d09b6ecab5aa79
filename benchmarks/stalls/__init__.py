"""One table rolls, while another campaign at its limits does the heaviest things that it may."""
