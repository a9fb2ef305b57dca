"""Every combination of some settings on the same deals, ranked by goals."""
