package io.sparrow.coding;

import static io.sparrow.testing.Matrices.gaussian;
import static org.junit.jupiter.api.Assertions.assertEquals;

import io.sparrow.testing.Allocation;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class GroupCoderTest {
  @Test
  void aWorkspaceStatesAboutTheBytesThatItTakes() {
    Dictionary atoms = Dictionary.of(gaussian(new Random(1), 96, 48));
    for (GroupCoder coder :
        List.of(
            JointCoder.builder(atoms).lambda(1).build(),
            SimultaneousOmp.builder(atoms).sparsity(8).build())) {
      long stated = coder.newWorkspace(20_000).sizeInBytes();
      long taken = Allocation.of(() -> coder.newWorkspace(20_000));
      assertEquals(taken, stated, 0.1 * taken, coder.toString());
    }
  }
}
