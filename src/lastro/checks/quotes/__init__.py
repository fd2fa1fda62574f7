"""Is a quote in its source, whole and unaltered?"""
