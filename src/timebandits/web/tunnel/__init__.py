"""Reaching the table from anywhere, through a Cloudflare quick tunnel."""
