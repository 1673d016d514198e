package io.sealift.sandbox.standin;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.sqlserver.jdbc.SQLServerBulkCopy;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;

/** Java converts literals and bulk rows, and PostgreSQL converts columns. All three must agree. */
class ConversionTest extends StandInTest {
  @ParameterizedTest(name = "{1} as {0} into {2} is {3}")
  @CsvFileSource(resources = "conversions.txt", delimiterString = " ¦ ", quoteCharacter = '`')
  void aValueIsStoredAsInSqlServer(String fromType, String literal, String toType, String expected)
      throws SQLException {
    String source = client.table("v " + fromType);
    String target = client.table("v " + toType);
    String read = " SELECT v FROM " + target + " DELETE " + target;
    client.run("INSERT " + source + " VALUES (" + literal + ")");

    assertThat(
            client.outcome(
                "INSERT " + target + " VALUES (CAST(" + literal + " AS " + fromType + "))" + read))
        .as("a literal")
        .isEqualTo(expected);
    assertThat(client.outcome("INSERT " + target + " SELECT v FROM " + source + read))
        .as("a column")
        .isEqualTo(expected);
    // For other pairs of types, the driver converts or refuses before it sends anything.
    if (fromType.equals(toType)
        || (fromType.contains("char") && !toType.matches(".*(char|binary).*"))) {
      assertThat(bulkCopy(source, target, read)).as("a bulk row").isEqualTo(expected);
    }
  }

  private String bulkCopy(String source, String target, String read) {
    try (PreparedStatement query = other.connection.prepareStatement("SELECT v FROM " + source);
        SQLServerBulkCopy copy = new SQLServerBulkCopy(client.connection)) {
      copy.setDestinationTableName(target);
      copy.writeToServer(query.executeQuery());
      return client.outcome(read);
    } catch (SQLException failure) {
      return "!" + failure.getErrorCode();
    }
  }
}
