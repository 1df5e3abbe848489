package io.sparrow.bench;

/**
 * The benchmarks of one part of the library, on the exported API alone. The gate runs them against
 * older jars too, so {@link #declare} touches the library only inside its lambdas.
 */
interface Area {
  void declare(Catalogue catalogue);
}
