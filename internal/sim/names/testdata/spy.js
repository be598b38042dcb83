// A module of the simulator's own, for names_test.go.

/** Prints the scope of each guard from now on, and gives the function that loads the other modules. */
exports.spyOnGuards = () => {
  const { guard } = host;
  host.guard = (object, scope, label) => {
    host.output('stdout', scope);
    return guard(object, scope, label);
  };
  return (name) => require(name);
};
