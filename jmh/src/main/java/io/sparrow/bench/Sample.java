package io.sparrow.bench;

/** What one fork measured, per operation. */
record Sample(double micros, double bytes) {}
