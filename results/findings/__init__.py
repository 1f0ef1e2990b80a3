"""The parts of make.py: calling redqueen, reading its scores, and showing them."""
