/**
 * Images as rows of pixels: their patches, the pooled codes of those, and moved copies. Touches
 * {@code classify.rule}.
 */
package io.sparrow.classify.patches;
