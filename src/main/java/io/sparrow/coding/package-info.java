/** Dictionaries, coders, codes and models. Signals and atoms are rows. */
package io.sparrow.coding;
