"""The parts of make.py: a module for each question, and what they share."""
