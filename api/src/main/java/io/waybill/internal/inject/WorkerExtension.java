package io.waybill.internal.inject;

import io.waybill.Action;
import io.waybill.Worker;
import io.waybill.internal.binding.ParameterValidator;
import jakarta.ejb.MessageDriven;
import jakarta.enterprise.event.Observes;
import jakarta.enterprise.inject.Default;
import jakarta.enterprise.inject.spi.AfterBeanDiscovery;
import jakarta.enterprise.inject.spi.AfterDeploymentValidation;
import jakarta.enterprise.inject.spi.Bean;
import jakarta.enterprise.inject.spi.BeanManager;
import jakarta.enterprise.inject.spi.DefinitionException;
import jakarta.enterprise.inject.spi.Extension;
import jakarta.enterprise.inject.spi.ProcessAnnotatedType;
import jakarta.enterprise.inject.spi.ProcessBean;
import jakarta.enterprise.inject.spi.WithAnnotations;
import jakarta.validation.Validator;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Fails a deployment whose {@link Action} methods would never be called, and gives its workers the
 * application's validator.
 */
public class WorkerExtension implements Extension {
  // The container discovers classes on several threads.
  private final Set<Class<?>> classesWithActions = ConcurrentHashMap.newKeySet();
  private volatile @Nullable Bean<?> validatorBean;

  /** Called by the service loader. */
  public WorkerExtension() {}

  void collectClass(@Observes @WithAnnotations(Action.class) ProcessAnnotatedType<?> event) {
    classesWithActions.add(event.getAnnotatedType().getJavaClass());
  }

  // The bean manager that an extension of a global module gets cannot resolve this bean by type.
  void collectValidator(@Observes ProcessBean<?> event) {
    Bean<?> bean = event.getBean();
    if (bean.getTypes().contains(Validator.class)
        && bean.getQualifiers().contains(Default.Literal.INSTANCE)) {
      validatorBean = bean;
    }
  }

  void provideValidator(@Observes AfterDeploymentValidation event, BeanManager beans) {
    Bean<?> bean = validatorBean;
    if (bean != null) {
      for (Class<?> type : classesWithActions) {
        ParameterValidator.setValidatorSource(
            type,
            () ->
                (Validator)
                    beans.getReference(bean, Validator.class, beans.createCreationalContext(bean)));
      }
    }
  }

  void checkClasses(@Observes AfterBeanDiscovery discovery) {
    List<Class<?>> workers = classesWithActions.stream().filter(WorkerExtension::isWorker).toList();
    for (Class<?> type : classesWithActions) {
      if (!Modifier.isAbstract(type.getModifiers())
          && workers.stream().noneMatch(type::isAssignableFrom)) {
        discovery.addDefinitionError(
            new DefinitionException(
                type.getName()
                    + " has an @Action method, but is not a worker. It must implement"
                    + " io.waybill.Worker, and have @MessageDriven and"
                    + " @ResourceAdapter(Waybill.ENGINE)"));
      }
    }
  }

  private static boolean isWorker(Class<?> type) {
    return Worker.class.isAssignableFrom(type) && type.isAnnotationPresent(MessageDriven.class);
  }
}
