package io.sparrow.kernel.dispatch;

import static jdk.incubator.vector.VectorOperators.ABS;
import static jdk.incubator.vector.VectorOperators.ADD;
import static jdk.incubator.vector.VectorOperators.AND;
import static jdk.incubator.vector.VectorOperators.DIV;
import static jdk.incubator.vector.VectorOperators.FMA;
import static jdk.incubator.vector.VectorOperators.LSHL;
import static jdk.incubator.vector.VectorOperators.MAX;
import static jdk.incubator.vector.VectorOperators.MIN;
import static jdk.incubator.vector.VectorOperators.MUL;
import static jdk.incubator.vector.VectorOperators.NEG;
import static jdk.incubator.vector.VectorOperators.OR;
import static jdk.incubator.vector.VectorOperators.SQRT;
import static jdk.incubator.vector.VectorOperators.SUB;

import java.util.List;
import jdk.incubator.vector.Vector;
import jdk.incubator.vector.VectorShape;

/**
 * Uses every operator that a kernel uses, before any kernel runs.
 *
 * <p>The Vector API looks an operator up on its first use. If C2 has compiled that look-up by then,
 * it traps. C2 counts those traps against every operation of a kernel, and compiles a long kernel
 * with its vectors boxed, for good.
 */
final class Operators {
  /** Several times what it takes for HotSpot to start a profile. */
  private static final int MIXED_CALLS = 500;

  private Operators() {}

  static void lookUp(VectorShape shape) {
    ofReals(shape.withLanes(double.class).zero());
    ofReals(shape.withLanes(float.class).zero());
    ofIntegers(shape.withLanes(long.class).zero());
    ofIntegers(shape.withLanes(int.class).zero());
    mixKinds(shape.withLanes(double.class).zero());
  }

  /** C2 also traps on a kind of operator that its profile has not seen. */
  private static <E> void mixKinds(Vector<E> x) {
    for (int call = 0; call < MIXED_CALLS; call++) {
      x.lanewise(NEG).lanewise(ADD, x).lanewise(SUB, x);
    }
  }

  private static <E> void ofReals(Vector<E> x) {
    ofAll(x);
    List.of(ABS, NEG, SQRT).forEach(x::lanewise);
    x.lanewise(MUL, x).lanewise(DIV, x).lanewise(FMA, x, x).reduceLanesToLong(ADD);
  }

  private static <E> void ofIntegers(Vector<E> x) {
    ofAll(x);
    x.lanewise(AND, x).lanewise(OR, x).lanewise(LSHL, 1);
  }

  private static <E> void ofAll(Vector<E> x) {
    x.lanewise(ADD, x).lanewise(SUB, x).lanewise(MIN, x).lanewise(MAX, x);
    x.reduceLanesToLong(MIN);
    x.reduceLanesToLong(MAX);
  }
}
