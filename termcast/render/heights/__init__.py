"""The renderer for levels with heights: from borders to crossings, to spans, and to pixels."""
