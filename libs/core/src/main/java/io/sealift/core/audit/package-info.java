/** Whether a target still holds the rows that its receipts describe. */
@NullMarked
package io.sealift.core.audit;

import org.jspecify.annotations.NullMarked;
