"""The log, filtered, paged and downloaded."""
