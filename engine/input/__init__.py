"""Reads what people type and upload into checked values."""
