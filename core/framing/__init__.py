"""What a clip looks at: scales, windows, units and examples."""
