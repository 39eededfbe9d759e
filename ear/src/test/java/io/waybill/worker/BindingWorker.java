package io.waybill.worker;

import io.waybill.Action;
import io.waybill.Batch;
import io.waybill.Queues;
import io.waybill.Waybill;
import io.waybill.Worker;
import jakarta.ejb.MessageDriven;
import jakarta.inject.Inject;
import jakarta.json.bind.annotation.JsonbDateFormat;
import jakarta.json.bind.annotation.JsonbProperty;
import jakarta.validation.Constraint;
import jakarta.validation.ConstraintValidator;
import jakarta.validation.ConstraintValidatorContext;
import jakarta.validation.Payload;
import jakarta.validation.Valid;
import jakarta.validation.constraints.NotBlank;
import jakarta.validation.constraints.Positive;
import jakarta.xml.bind.annotation.XmlRootElement;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.math.BigDecimal;
import java.time.LocalDate;
import java.util.Currency;
import java.util.List;
import org.jboss.ejb3.annotation.ResourceAdapter;

/** Returns what it was given, so that a test sees the bound values. */
@MessageDriven
@ResourceAdapter(Waybill.ENGINE)
public class BindingWorker implements Worker {
  public sealed interface Payment {}

  public record Transfer(
      BigDecimal amount,
      Currency currency,
      @JsonbProperty("due_on") @JsonbDateFormat("dd.MM.yyyy") LocalDate dueOn)
      implements Payment {}

  public record Page<T>(List<T> items) {}

  @XmlRootElement
  public static class Line {
    @NotBlank @InjectionCheck public String item;
    @Positive public int quantity;
  }

  @Constraint(validatedBy = InjectionValidator.class)
  @Retention(RetentionPolicy.RUNTIME)
  public @interface InjectionCheck {
    String message() default "was validated without injection";

    Class<?>[] groups() default {};

    Class<? extends Payload>[] payload() default {};
  }

  public static class InjectionValidator implements ConstraintValidator<InjectionCheck, String> {
    @Inject Queues queues;

    @Override
    public boolean isValid(String value, ConstraintValidatorContext context) {
      return queues != null;
    }
  }

  @Action(name = "page", queue = "binding")
  public Page<Payment> echoPage(Page<Payment> page) {
    return page;
  }

  @Action(name = "line", queue = "binding")
  public Line echoLine(@Valid Line line) {
    return line;
  }

  @Action(name = "load", queue = "binding")
  public boolean canLoadClass(String name) {
    try {
      Class.forName(name);
      return true;
    } catch (ClassNotFoundException _) {
      return false;
    }
  }

  @Action(queue = "binding-batch")
  public void echoItems(Batch<@Valid Line> batch) {
    batch.forEach(item -> item.succeed(item.body()));
  }
}
