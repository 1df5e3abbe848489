package io.sparrow.coding;

import io.sparrow.kernel.gemm.Product;
import java.util.Arrays;

/**
 * Advances the searches of a block of signals in step, so that each round takes one matrix product
 * and so one pass over the dictionary. It needs no Gram matrix, which a mask would make useless and
 * a large dictionary cannot have. Where the coder has a way through one, whole signals go there.
 */
final class GreedyWorkspace extends Workspace {
  private static final int BLOCK = 48;
  private static final long BLOCK_BYTES = 24L << 20;

  private final GreedyCoder greedy;
  private final Dictionary dictionary;
  private final Workspace throughGram;
  private final int dimension;
  private final int width;

  /** Those still under way come first. */
  private Search[] searches;

  private Product product;
  private double[] rows;
  private double[] correlations;
  private double[] energies;

  GreedyWorkspace(GreedyCoder greedy) {
    super(greedy);
    this.greedy = greedy;
    dictionary = greedy.dictionary();
    dimension = dictionary.dimension();
    width = dictionary.paddedCount;
    throughGram = greedy.newGramWorkspace();
    if (throughGram == null) {
      allocateSearches();
    }
  }

  private void allocateSearches() {
    long bytesEach = new Search(greedy, null, null).sizeInBytes() + 2L * Double.BYTES * width;
    int block = (int) Math.max(1, Math.min(BLOCK, BLOCK_BYTES / bytesEach));
    block -= block > Product.HEIGHT ? block % Product.HEIGHT : 0;
    product = Product.forPackedOperands();
    rows = new double[block * dimension];
    correlations = new double[block * width];
    energies = new double[block * width];
    Search[] made = new Search[block];
    for (int i = 0; i < block; i++) {
      made[i] = new Search(greedy, correlations, energies);
    }
    searches = made;
  }

  @Override
  void code(
      double[] signals, int offset, int stride, int count, Mask mask, Codes codes, int first) {
    if (mask == null && throughGram != null) {
      throughGram.code(signals, offset, stride, count, null, codes, first);
      return;
    }
    if (searches == null) {
      allocateSearches();
    }
    for (int next = 0; next < count; ) {
      int active = 0;
      for (; active < searches.length && next < count; next++) {
        Search search = searches[active];
        search.start(signals, offset + next * stride, mask, first + next, active * width);
        if (search.isWithinBound()) {
          search.finish(codes, search.row, StopReason.RESIDUAL);
        } else {
          active++;
        }
      }
      measureAtoms(active, mask != null);
      while (active > 0) {
        active = advance(active, codes);
      }
    }
  }

  /** Gives each search the squared norms of the atoms over its observed values. */
  private void measureAtoms(int active, boolean masked) {
    if (!masked) {
      Arrays.fill(energies, 0, active * width, 1);
      return;
    }
    for (int i = 0; i < active; i++) {
      System.arraycopy(searches[i].weights, 0, rows, i * dimension, dimension);
    }
    product
        .left(rows, 0, dimension)
        .right(dictionary.squaredAtoms())
        .into(energies, 0, width)
        .run(active, width, dimension, 1, 0);
  }

  /** Takes every search through one round, and returns how many go on. */
  private int advance(int active, Codes codes) {
    if (greedy instanceof Ormp && searches[0].size > 0) {
      discountNewestDirections(active);
    }
    for (int i = 0; i < active; i++) {
      System.arraycopy(searches[i].residual, 0, rows, i * dimension, dimension);
    }
    dictionary.correlate(rows, 0, dimension, active, correlations, product);
    int going = 0;
    for (int i = 0; i < active; i++) {
      Search search = searches[i];
      search.correlationsAt = i * width;
      StopReason reason = greedy.advance(search);
      if (reason == null) {
        searches[i] = searches[going];
        searches[going++] = search;
      } else {
        search.finish(codes, search.row, reason);
      }
    }
    return going;
  }

  /** Leaves as each atom's energy the part that lies outside the chosen atoms. */
  private void discountNewestDirections(int active) {
    for (int i = 0; i < active; i++) {
      Search search = searches[i];
      System.arraycopy(search.directions, search.newestAt(), rows, i * dimension, dimension);
    }
    dictionary.correlate(rows, 0, dimension, active, correlations, product);
    for (int i = 0; i < active; i++) {
      searches[i].discount(i * width);
    }
  }

  @Override
  public long sizeInBytes() {
    long bytes = throughGram == null ? 0 : throughGram.sizeInBytes();
    if (searches != null) {
      bytes += searches.length * searches[0].sizeInBytes() + product.sizeInBytes();
      bytes += Double.BYTES * (rows.length + 2L * correlations.length);
    }
    return bytes;
  }
}
