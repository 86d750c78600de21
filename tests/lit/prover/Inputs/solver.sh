#!/bin/sh
# A solver that checks the models as cvc5 does if $1 is "checks", and otherwise does what $2 says.
if grep -q get-info "$3" || { [ "$1" = checks ] && ! grep -q declare-const "$3"; }; then exec cvc5 "$3"; fi
case $2 in
  spins) while :; do :; done ;;
  crashes) kill -s SEGV $$ ;;
  lies) echo sat && sed -n 's/^(get-value (\(.*\)))$/((\1 #b0))/p' "$3" ;;
  errs) printf '(error "no such sort")\nunsat\n' ;;
esac
