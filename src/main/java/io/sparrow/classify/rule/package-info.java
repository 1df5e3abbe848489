/**
 * What every classifier shares: the contract of a learned rule, and work on blocks of rows. Touches
 * no other room of {@code classify}.
 */
package io.sparrow.classify.rule;
