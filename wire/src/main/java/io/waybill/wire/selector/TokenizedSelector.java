package io.waybill.wire.selector;

import static org.apache.activemq.artemis.selector.strict.StrictParserConstants.AND;
import static org.apache.activemq.artemis.selector.strict.StrictParserConstants.EOF;
import static org.apache.activemq.artemis.selector.strict.StrictParserConstants.ID;
import static org.apache.activemq.artemis.selector.strict.StrictParserConstants.OR;
import static org.apache.activemq.artemis.selector.strict.StrictParserConstants.QUOTED_ID;
import static org.apache.activemq.artemis.selector.strict.StrictParserConstants.STRING_LITERAL;

import java.io.StringReader;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.activemq.artemis.selector.strict.StrictParser;
import org.apache.activemq.artemis.selector.strict.Token;
import org.apache.activemq.artemis.utils.SelectorTranslator;

/**
 * A selector as Artemis's own lexer splits it.
 *
 * @param options Artemis's prefixes, such as {@code hyphenated_props:}
 * @param predicates the runs of terms, each ending with its AND or OR
 */
public record TokenizedSelector(String options, List<List<Term>> predicates) {
  static final String DELIVERY_MODE = "AMQDurable";

  private static final Pattern OPTIONS =
      Pattern.compile("(?:(?:no_)?(?:convert_string_expressions|hyphenated_props):)*+");

  /** A token, or several that hyphens join without spaces; {@code kind} is the first one's. */
  record Term(int kind, String text) {
    boolean isProperty() {
      return kind == ID || kind == QUOTED_ID;
    }

    boolean isString() {
      return kind == STRING_LITERAL;
    }

    String getUnquotedText() {
      return kind == QUOTED_ID || isString() ? text.substring(1, text.length() - 1) : text;
    }

    /** The broker's spelling of a JMS header name; otherwise the same as the unquoted text. */
    String getCoreName() {
      String name = getUnquotedText();
      return name.matches("JMS\\w+")
          ? SelectorTranslator.convertToActiveMQFilterString(name)
          : name;
    }
  }

  /** The selector must be one that Artemis's parser accepts. */
  static TokenizedSelector tokenize(String selector) {
    var prefix = OPTIONS.matcher(selector);
    String options = prefix.lookingAt() ? prefix.group() : "";
    var lexer = new StrictParser(new StringReader(selector.substring(options.length())));
    List<List<Term>> predicates = new ArrayList<>();
    List<Term> terms = new ArrayList<>();
    for (Token token = lexer.getNextToken(); token.kind != EOF; token = lexer.getNextToken()) {
      var text = new StringBuilder(token.image);
      while (isWord(token) && continuesWithHyphen(lexer)) {
        text.append(lexer.getNextToken().image).append(lexer.getNextToken().image);
      }
      terms.add(new Term(token.kind, text.toString()));
      if (token.kind == AND || token.kind == OR) {
        predicates.add(terms);
        terms = new ArrayList<>();
      }
    }
    predicates.add(terms);
    return new TokenizedSelector(options, predicates);
  }

  // Whitespace before a token is its specialToken.
  private static boolean continuesWithHyphen(StrictParser lexer) {
    Token hyphen = lexer.getToken(1);
    return "-".equals(hyphen.image)
        && hyphen.specialToken == null
        && lexer.getToken(2).specialToken == null
        && isWord(lexer.getToken(2));
  }

  private static boolean isWord(Token token) {
    return token.image.matches("[\\w$]+");
  }

  /**
   * Translates JMS header names, and the delivery modes that are compared with {@code
   * JMSDeliveryMode}. Artemis's own translation also rewrites those strings for any other property.
   */
  public static String toCoreFilter(String selector) {
    if (selector.isBlank()) {
      return "";
    } else if (selector.equals(SelectorTranslator.convertToActiveMQFilterString(selector))) {
      return selector;
    }
    TokenizedSelector tokenized = tokenize(selector);
    return tokenized.predicates.stream()
        .flatMap(terms -> terms.stream().map(term -> translateTerm(term, terms)))
        .collect(Collectors.joining(" ", tokenized.options, ""));
  }

  private static String translateTerm(Term term, List<Term> predicate) {
    return term.isProperty() || (term.isString() && testsDeliveryMode(predicate))
        ? SelectorTranslator.convertToActiveMQFilterString(term.text)
        : term.text;
  }

  static boolean testsDeliveryMode(List<Term> predicate) {
    return predicate.stream()
        .anyMatch(term -> term.isProperty() && term.getCoreName().equals(DELIVERY_MODE));
  }
}
