package io.sealift.sandbox.standin.tsql;

import io.sealift.sandbox.standin.types.SqlError;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Supplier;

/** A cursor over a batch's tokens, which also knows the variables declared so far. */
final class Tokens {
  private static final Set<String> RESERVED =
      Set.of(
          """
          ADD ALL ALTER AND ANY AS ASC AUTHORIZATION BACKUP BEGIN BETWEEN BREAK BROWSE BULK BY
          CASCADE CASE CHECK CHECKPOINT CLOSE CLUSTERED COALESCE COLLATE COLUMN COMMIT COMPUTE
          CONSTRAINT CONTAINS CONTAINSTABLE CONTINUE CONVERT CREATE CROSS CURRENT CURRENT_DATE
          CURRENT_TIME CURRENT_TIMESTAMP CURRENT_USER CURSOR DATABASE DBCC DEALLOCATE DECLARE
          DEFAULT DELETE DENY DESC DISTINCT DISTRIBUTED DOUBLE DROP ELSE END ERRLVL ESCAPE EXCEPT
          EXEC EXECUTE EXISTS EXIT EXTERNAL FETCH FILE FILLFACTOR FOR FOREIGN FREETEXT
          FREETEXTTABLE FROM FULL FUNCTION GOTO GRANT GROUP HAVING HOLDLOCK IDENTITY
          IDENTITY_INSERT IDENTITYCOL IF IN INDEX INNER INSERT INTERSECT INTO IS JOIN KEY KILL LEFT
          LIKE LINENO MERGE NATIONAL NOCHECK NONCLUSTERED NOT NULL NULLIF OF OFF OFFSETS ON OPEN
          OPENDATASOURCE OPENQUERY OPENROWSET OPENXML OPTION OR ORDER OUTER OVER PERCENT PIVOT PLAN
          PRIMARY PRINT PROC PROCEDURE PUBLIC RAISERROR READ READTEXT RECONFIGURE REFERENCES
          REPLICATION RESTORE RESTRICT RETURN REVERT REVOKE RIGHT ROLLBACK ROWCOUNT ROWGUIDCOL RULE
          SAVE SCHEMA SELECT SESSION_USER SET SETUSER SHUTDOWN SOME STATISTICS SYSTEM_USER TABLE
          TABLESAMPLE TEXTSIZE THEN TO TOP TRAN TRANSACTION TRIGGER TRUNCATE TRY_CONVERT TSEQUAL
          UNION UNIQUE UNPIVOT UPDATE UPDATETEXT USE USER VALUES VARYING VIEW WAITFOR WHEN WHERE
          WHILE WITH WRITETEXT\
          """
              .split("\\s+", -1));

  private final String source;
  private final List<Token> tokens;
  private final Set<String> variables = new HashSet<>();
  private int index;

  Tokens(String source, Set<String> parameters) {
    this.source = source;
    this.tokens = Lexer.tokens(source);
    variables.addAll(parameters);
  }

  /** The token this far ahead; -1 is the one just taken. */
  Token peek(int ahead) {
    return tokens.get(Math.min(index + ahead, tokens.size() - 1));
  }

  Token next() {
    if (at(Token.Type.END)) {
      throw syntaxError();
    }
    return tokens.get(index++);
  }

  boolean atStart() {
    return index == 0;
  }

  boolean at(Token.Type type) {
    return peek(0).type() == type;
  }

  /** Whether these keywords or symbols come next, in this order. */
  boolean at(String... keywords) {
    for (int ahead = 0; ahead < keywords.length; ahead++) {
      if (!peek(ahead).keyword().equals(keywords[ahead])) {
        return false;
      }
    }
    return true;
  }

  boolean atAny(String... keywords) {
    return Arrays.asList(keywords).contains(peek(0).keyword());
  }

  boolean atName() {
    return at(Token.Type.QUOTED_NAME)
        || (at(Token.Type.WORD) && !RESERVED.contains(peek(0).keyword()));
  }

  boolean accept(String... keywords) {
    boolean found = at(keywords);
    if (found) {
      index += keywords.length;
    }
    return found;
  }

  boolean acceptAny(String... keywords) {
    boolean found = atAny(keywords);
    if (found) {
      index++;
    }
    return found;
  }

  void expect(String... keywords) {
    if (!accept(keywords)) {
      throw syntaxError();
    }
  }

  String expectAny(String... keywords) {
    if (!atAny(keywords)) {
      throw syntaxError();
    }
    return next().keyword();
  }

  Token expect(Token.Type type) {
    if (!at(type)) {
      throw syntaxError();
    }
    return next();
  }

  void expectEnd() {
    if (!at(Token.Type.END)) {
      throw syntaxError();
    }
  }

  /** Fails loudly if valid T-SQL that the stand-in lacks comes next. */
  void refuse(String... keywords) {
    if (atAny(keywords)) {
      throw SqlError.unsupported(peek(0).keyword() + " in this place");
    }
  }

  String name() {
    if (!atName()) {
      throw syntaxError();
    }
    return next().text();
  }

  ObjectName objectName() {
    if (at(Token.Type.VARIABLE) || peek(0).text().startsWith("##")) {
      throw SqlError.unsupported("table variables and global temporary tables");
    }
    List<String> parts = new ArrayList<>(List.of("", "", name()));
    while (accept(".")) {
      parts.add(at(".") ? "" : name());
    }
    int count = parts.size();
    if (count > 5) {
      throw SqlError.unsupported("linked servers");
    }
    return new ObjectName(parts.get(count - 3), parts.get(count - 2), parts.get(count - 1));
  }

  long integer() {
    boolean negative = accept("-");
    try {
      return Long.parseLong((negative ? "-" : "") + expect(Token.Type.NUMBER).text());
    } catch (NumberFormatException notAnInteger) {
      throw syntaxError();
    }
  }

  <T> List<T> list(Supplier<T> element) {
    List<T> elements = new ArrayList<>();
    do {
      elements.add(element.get());
    } while (accept(","));
    return elements;
  }

  <T> List<T> parenthesizedList(Supplier<T> element) {
    return parenthesized(() -> list(element));
  }

  <T> T parenthesized(Supplier<T> content) {
    expect("(");
    T result = content.get();
    expect(")");
    return result;
  }

  String declareVariable() {
    Token token = expect(Token.Type.VARIABLE);
    if (!variables.add(token.keyword())) {
      throw new SqlError(
          134,
          "The variable name '"
              + token.text()
              + "' has already been declared. Variable names must be unique within a query batch or"
              + " stored procedure.");
    }
    return token.keyword();
  }

  String variable() {
    Token token = expect(Token.Type.VARIABLE);
    if (!token.text().startsWith("@@") && !variables.contains(token.keyword())) {
      throw new SqlError(137, "Must declare the scalar variable \"" + token.text() + "\".");
    }
    return token.keyword();
  }

  /** The source text that the parser consumes. */
  String textOf(Supplier<?> parser) {
    int start = peek(0).start();
    Objects.requireNonNull(parser.get());
    return source.substring(start, peek(-1).end());
  }

  /** Consumes all that is left, and returns its source text. */
  String rest() {
    int start = peek(0).start();
    index = tokens.size() - 1;
    return source.substring(start);
  }

  SqlError syntaxError() {
    Token near = at(Token.Type.END) && index > 0 ? peek(-1) : peek(0);
    return RESERVED.contains(near.keyword())
        ? new SqlError(
            156,
            15,
            1,
            SqlError.Reach.SCOPE,
            "Incorrect syntax near the keyword '" + near.text() + "'.")
        : new SqlError(
            102, 15, 1, SqlError.Reach.SCOPE, "Incorrect syntax near '" + near.text() + "'.");
  }
}
