"""From a plan to what is asked, with its review and its lock."""
