package example.claims;

import jakarta.xml.bind.annotation.XmlAttribute;
import jakarta.xml.bind.annotation.XmlRootElement;

/** The response to the pharmacy. */
@XmlRootElement
public class Answer {
  @XmlAttribute String claim;
  @XmlAttribute int cents;
}
