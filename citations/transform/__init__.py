"""The visitor and its passes, which every output shares."""
