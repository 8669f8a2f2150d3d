"""Taking containers back: ProportionalCapacityPreemptionPolicy and its selectors."""
