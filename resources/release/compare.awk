# Reads the attributes' previous values and then the operations. With mode=undo it prints a CLI
# script that reverses them; with mode=report, a human-readable list.

FNR == NR {
  if ($0 ~ /@previous/) expect_result = 1
  if (expect_result && sub(/^ *"result" => (expression )?/, "")) {
    sub(/,$/, "")
    if ($0 ~ /^[0-9]+L$/) sub(/L$/, "")
    previous_values[++value_count] = $0
    expect_result = 0
  }
  next
}

match($0, /:(add|list-add|write-attribute|undefine-attribute)(\(|$)/) {
  address = substr($0, 1, RSTART - 1)
  operation = substr($0, RSTART + 1)
  name = value = operation
  sub(/^[^=]*=/, "", name)
  sub(/[,)].*/, "", name)
  if (!sub(/^[^,]*,value=/, "", value)) value = "undefined)"
  sub(/\)$/, "", value)

  if (operation ~ /^add/) {
    added = added "\n  " address
    # A resource that was removed manually must not abort the remaining steps.
    undo[++step_count] = "if (outcome == success) of " address ":read-resource\n" address ":remove\nend-if"
  } else if (operation ~ /^list-add/) {
    changed = changed "\n  " address " " name ": also " value
    undo[++step_count] = "if (result == []) of " address ":read-attribute(name=" name ")\n" address ":undefine-attribute(name=" name ")\nend-if"
    undo[++step_count] = address ":list-remove(name=" name ",value=" value ")"
  } else {
    previous_value = previous_values[++value_index]
    if (name ~ /password/) changed = changed "\n  " address " " name ": the public default -> a random one"
    else changed = changed "\n  " address " " name ": " previous_value " -> " value
    undo[++step_count] = address (previous_value == "undefined" ? ":undefine-attribute(name=" name ")" : ":write-attribute(name=" name ",value=" previous_value ")")
  }
}

END {
  if (mode == "report") print "Added, for Waybill only:" added "\n\nServer-wide changes:" changed
  else while (step_count) print undo[step_count--]
}
