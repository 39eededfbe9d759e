package io.waybill.wire.selector;

import static org.apache.activemq.artemis.selector.strict.StrictParserConstants.ID;
import static org.apache.activemq.artemis.selector.strict.StrictParserConstants.IS;
import static org.apache.activemq.artemis.selector.strict.StrictParserConstants.LIKE;
import static org.apache.activemq.artemis.selector.strict.StrictParserConstants.NOT;
import static org.apache.activemq.artemis.selector.strict.StrictParserConstants.OCTAL_LITERAL;
import static org.apache.activemq.artemis.selector.strict.StrictParserConstants.QUOTED_ID;

import io.waybill.Setting;
import io.waybill.WaybillException;
import io.waybill.wire.selector.TokenizedSelector.Term;
import java.util.List;
import java.util.Set;
import org.apache.activemq.artemis.selector.filter.FilterException;
import org.apache.activemq.artemis.selector.impl.SelectorParser;
import org.jspecify.annotations.Nullable;

/** Rejects selectors that do not parse, and those that parse but are probably misspelled. */
public final class SelectorValidator {
  private static final Set<String> EQUALITY = Set.of("=", "<>");
  private static final Set<String> ORDERING = Set.of("<", "<=", ">", ">=");
  private static final Set<String> ARITHMETIC = Set.of("+", "-", "*", "/", "%");
  private static final Term NONE = new Term(-1, "");

  private SelectorValidator() {}

  /** Throws an error that shows the correct syntax. A blank selector is valid. */
  public static void validateSelector(String selector) {
    if (selector.isBlank()) {
      return;
    }
    try {
      SelectorParser.parse(selector);
    } catch (FilterException | RuntimeException e) {
      throw createValidationError(
          "\"%s\" is not a JMS selector. Write it like region = 'north' AND \"order-type\" <> 'rush' AND NOT (amount > 100) AND note IS NULL"
              .formatted(selector));
    }
    TokenizedSelector tokenized = TokenizedSelector.tokenize(selector);
    boolean allowsHyphens = tokenized.options().matches("(.*:)?hyphenated_props:.*");
    for (List<Term> terms : tokenized.predicates()) {
      for (int index = 0; index < terms.size(); index++) {
        String error = findComparisonError(terms, index);
        if (error == null) {
          error = findTermError(terms, index, allowsHyphens);
        }
        if (error != null) {
          throw createValidationError(error);
        }
      }
    }
  }

  /** Also rejects a string that the Artemis JMS client may have rewritten before it arrived. */
  public static void validateClientFilter(String filter) {
    validateSelector(filter);
    for (List<Term> terms : TokenizedSelector.tokenize(filter).predicates()) {
      if (TokenizedSelector.testsDeliveryMode(terms)
          || terms.stream().anyMatch(term -> term.kind() == LIKE)) {
        continue;
      }
      for (Term term : terms) {
        if (term.text().matches("'(NON_)?DURABLE'")) {
          String property =
              terms.stream().filter(Term::isProperty).map(Term::text).findFirst().orElse("mode");
          throw createValidationError(
              "the JMS client sends '%2$s' as %3$s, so this is ambiguous. Write %1$s LIKE '%2$s%%' AND %1$s NOT LIKE '%2$s_%%' for the first, or %1$s LIKE %3$s for the second"
                  .formatted(
                      property,
                      term.getUnquotedText().replace("DURABLE", "PERSISTENT"),
                      term.text()));
        }
      }
    }
  }

  private static @Nullable String findComparisonError(List<Term> terms, int index) {
    String operator = terms.get(index).text();
    Term left = getTerm(terms, index - 1);
    Term right = getTerm(terms, index + 1);
    boolean comparesTwoProperties =
        left.isProperty()
            && right.isProperty()
            && !ARITHMETIC.contains(getTerm(terms, index - 2).text())
            && !ARITHMETIC.contains(getTerm(terms, index + 2).text());
    if (comparesTwoProperties
        && (EQUALITY.contains(operator)
            || (ORDERING.contains(operator) && right.kind() == QUOTED_ID))) {
      return "%3$s is read as a property name. For a string write %1$s %2$s '%4$s'; to compare two properties write %1$s %2$s (%3$s)"
          .formatted(
              left.text(), operator, right.text(), right.getUnquotedText().replace("'", "''"));
    }
    return null;
  }

  private static @Nullable String findTermError(
      List<Term> terms, int index, boolean allowsHyphens) {
    Term term = terms.get(index);
    String text = term.text();
    if (term.kind() == NOT
        && getTerm(terms, index + 1).isProperty()
        && getTerm(terms, index + 2).kind() == IS) {
      return "NOT applies to %1$s alone. Write %1$s IS NULL or %1$s IS NOT NULL"
          .formatted(terms.get(index + 1).text());
    } else if (text.matches("\\d+(-\\d+){2,}")) {
      return "%1$s is read as a subtraction. For a string write '%1$s'".formatted(text);
    } else if (term.kind() == OCTAL_LITERAL && text.matches("0\\d+")) {
      return "%1$s is read as an octal number. For a string write '%1$s'; for a number omit the leading zeros"
          .formatted(text);
    } else if (!allowsHyphens
        && term.kind() == ID
        && text.contains("-")
        && (text.matches(".*-\\D.*") || terms.stream().anyMatch(Term::isString))) {
      return "%1$s is read as a subtraction. For a property name write \"%1$s\" in double quotes; to subtract write %2$s"
          .formatted(text, text.replace("-", " - "));
    }
    return null;
  }

  private static Term getTerm(List<Term> terms, int index) {
    return index >= 0 && index < terms.size() ? terms.get(index) : NONE;
  }

  private static WaybillException createValidationError(String reason) {
    return WaybillException.invalid("%s", reason).inField(Setting.SELECTOR.key());
  }
}
