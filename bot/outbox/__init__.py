"""Posts and roles, stored with the act that calls for them and delivered once, whatever fails in between."""
