"""Benchmarks. Each times the product beside a baseline in the same run: see docs/performance.md."""
