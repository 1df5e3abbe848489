/** How threads share workspaces. Touches nothing of Sparrow. */
package io.sparrow.coding.serving;
