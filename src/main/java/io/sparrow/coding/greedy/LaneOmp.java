package io.sparrow.coding.greedy;

import static io.sparrow.kernel.lanes.LaneRows.GROUP;
import static io.sparrow.kernel.lanes.LaneRows.WIDTH;

import io.sparrow.coding.StopReason;
import io.sparrow.coding.solver.Atoms;
import io.sparrow.coding.solver.BatchSolver;
import io.sparrow.coding.solver.CodeTable;
import io.sparrow.coding.solver.LaneSolver;
import io.sparrow.kernel.lanes.LaneRows;
import io.sparrow.kernel.rows.Blocks;
import java.util.Arrays;

/**
 * OMP for tiny signals, one in each lane. It keeps the residuals, and each chosen atom's part
 * outside the earlier ones. A signal that is done takes an atom of zeros, which changes nothing,
 * until the whole block is.
 */
final class LaneOmp extends LaneSolver {
  private static final int MAX_DIMENSION = 8;

  /** Unit atoms that span less than this volume are left to a solver that tests for dependence. */
  private static final double LEAST_VOLUME = 1e-6;

  private final int sparsity;
  private final int maxEntries;
  private final double maxResidual;

  /** The unit-norm atoms, and then the atom of zeros. */
  private final double[] unitAtoms;

  private final double[] groupedAtoms;
  private final double[] inverseNorms;
  private final int[] picks = new int[WIDTH];

  // Where things start in the block.
  private final int keys;
  private final int components;
  private final int directions;
  private final int overlaps;

  LaneOmp(Atoms atoms, Limits limits, BatchSolver general) {
    super(atoms, ownRows(atoms.dimension(), limits.maxEntries(atoms)), general);
    sparsity = limits.sparsity();
    maxEntries = limits.maxEntries(atoms);
    maxResidual = limits.bound(dimension);
    unitAtoms = new double[(LaneRows.MAX_ATOMS + 1) * dimension];
    groupedAtoms = new double[Blocks.roundUp(atoms.count(), GROUP) * dimension];
    inverseNorms = new double[LaneRows.MAX_ATOMS + 1];
    keys = signalNorms + WIDTH;
    components = keys + WIDTH;
    directions = components + maxEntries * WIDTH;
    overlaps = direction(maxEntries);
  }

  static boolean suits(Atoms atoms) {
    return atoms.dimension() <= MAX_DIMENSION && atoms.count() <= LaneRows.MAX_ATOMS;
  }

  private static int ownRows(int dimension, int entries) {
    return 1 + entries * (dimension + 2) + entries * (entries - 1) / 2;
  }

  private int direction(int entry) {
    return directions + entry * (dimension + 1) * WIDTH;
  }

  /** The multiples of the earlier directions that make up the rest of an entry's atom. */
  private int overlaps(int entry) {
    return overlaps + entry * (entry - 1) / 2 * WIDTH;
  }

  @Override
  protected boolean prepare() {
    for (int atom = 0; atom < atoms.count(); atom++) {
      inverseNorms[atom] = atoms.inverseNorms[atom];
      for (int i = 0; i < dimension; i++) {
        unitAtoms[atom * dimension + i] = unitValue(atom, i);
        groupedAtoms[(atom / GROUP * dimension + i) * GROUP + atom % GROUP] = unitValue(atom, i);
      }
    }
    return true;
  }

  @Override
  protected void solve(int lanes, CodeTable codes, int first) {
    LaneRows ops = LaneRows.ops(lanes);
    Arrays.fill(codes.sizes, first, first + lanes, 0);
    int size = 0;
    for (; size < maxEntries; size++) {
      ops.strongest(groupedAtoms, atoms.count(), dimension, block, 0, keys, lanes);
      if (!pick(size, lanes, codes, first)) {
        break;
      }
      LaneRows.gather(unitAtoms, 0, picks, dimension, block, direction(size), lanes);
      ops.orthogonalise(block, direction(size), dimension, directions, size, overlaps(size), lanes);
      ops.orthogonalise(block, 0, dimension, direction(size), 1, components + size * WIDTH, lanes);
    }
    for (int entry = size - 1; entry >= 0; entry--) {
      int coefficients = components + entry * WIDTH;
      ops.subtractScaled(block, coefficients, overlaps(entry), components, entry, lanes);
      writeValues(entry, lanes, codes, first);
    }
    finish(lanes, codes, first);
  }

  /** Gives each signal that goes on its strongest atom, and tells whether any does. */
  private boolean pick(int entry, int lanes, CodeTable codes, int first) {
    boolean any = false;
    for (int lane = 0; lane < lanes; lane++) {
      double key = block[keys + lane];
      int atom = LaneRows.MAX_ATOMS;
      if (block[residualNorms + lane] > maxResidual
          && key > CholeskyFit.NEGLIGIBLE * block[signalNorms + lane] + Double.MIN_NORMAL) {
        atom = LaneRows.position(key);
        codes.sizes[first + lane] = entry + 1;
        any = true;
      }
      picks[lane] = atom * dimension;
      codes.indices[(first + lane) * codes.capacity + entry] = atom;
    }
    return any;
  }

  private void writeValues(int entry, int lanes, CodeTable codes, int first) {
    int coefficients = components + entry * WIDTH;
    for (int lane = 0, at = first * codes.capacity + entry; lane < lanes; lane++) {
      codes.values[at] = block[coefficients + lane] * inverseNorms[codes.indices[at]];
      at += codes.capacity;
    }
  }

  private void finish(int lanes, CodeTable codes, int first) {
    for (int lane = 0; lane < lanes; lane++) {
      int size = codes.sizes[first + lane];
      codes.setStopReason(first + lane, reason(size, block[residualNorms + lane]));
      if (!(volume(size, lane) > LEAST_VOLUME)) {
        block[residualNorms + lane] = Double.NaN;
      }
    }
  }

  private StopReason reason(int size, double residualNorm) {
    if (residualNorm <= maxResidual) {
      return StopReason.RESIDUAL;
    }
    return size == sparsity ? StopReason.SPARSITY : StopReason.CONVERGED;
  }

  private double volume(int size, int lane) {
    double volume = 1;
    for (int entry = 1; entry < size; entry++) {
      volume *= block[direction(entry) + dimension * WIDTH + lane];
    }
    return volume;
  }

  @Override
  public long sizeInBytes() {
    long doubles = unitAtoms.length + groupedAtoms.length + inverseNorms.length;
    return super.sizeInBytes() + Double.BYTES * doubles + Integer.BYTES * WIDTH;
  }
}
