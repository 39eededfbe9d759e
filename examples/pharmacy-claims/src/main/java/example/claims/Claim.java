package example.claims;

import jakarta.xml.bind.annotation.XmlAttribute;
import jakarta.xml.bind.annotation.XmlElement;
import jakarta.xml.bind.annotation.XmlRootElement;

/** What a pharmacy asks to be paid for. */
@XmlRootElement
public class Claim {
  @XmlAttribute String id;
  @XmlElement String drug;
  @XmlElement int quantity;
}
