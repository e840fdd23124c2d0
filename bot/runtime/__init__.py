"""What the running process needs: settings, worker processes, caches and a clean stop."""
