"""The renderer for levels with heights: crossings become spans, and spans become pixels."""
