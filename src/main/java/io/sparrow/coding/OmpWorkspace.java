package io.sparrow.coding;

/** The loop of orthogonal matching pursuit. */
final class OmpWorkspace extends CorrelationWorkspace {
  private final Omp omp;
  private final Projection projection;

  OmpWorkspace(Omp omp) {
    super(omp);
    this.omp = omp;
    projection = new Projection(this, omp.maxEntries());
  }

  @Override
  void solve(double[] signal, int offset, int correlationsAt, Codes codes, int row) {
    projection.start(signal, offset, correlationsAt);
    projection.finish(codes, row, pursue());
  }

  private StopReason pursue() {
    while (!projection.isWithin(omp.maxResidual)) {
      if (projection.size() == omp.sparsity) {
        return StopReason.SPARSITY;
      }
      if (projection.isFull() || !projection.add(projection.strongestAtom())) {
        return StopReason.CONVERGED;
      }
    }
    return StopReason.RESIDUAL;
  }

  @Override
  public long sizeInBytes() {
    return super.sizeInBytes() + projection.sizeInBytes();
  }
}
