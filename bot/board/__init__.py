"""A race as text, components and pictures. Nothing here talks to Discord or the store."""
