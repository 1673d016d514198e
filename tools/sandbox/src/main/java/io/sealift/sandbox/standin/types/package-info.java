/** SQL Server's data types, their conversions and its errors. */
@NullMarked
package io.sealift.sandbox.standin.types;

import org.jspecify.annotations.NullMarked;
