/**
 * Returns a function that adds a field to an object, computed from `source` whenever it is read. A getter in an object
 * literal would do the same, but V8 gives each such object a shape of its own, which costs more than a whole case.
 */
export function lazyField<Name extends string, Source, Value>(name: Name, compute: (source: Source) => Value) {
  const source = Symbol(name)
  const getter = {
    enumerable: true,
    get(this: Record<symbol, Source>): Value {
      return compute(this[source] as Source)
    },
  }
  return <Owner extends object>(owner: Owner, from: Source): Owner & Record<Name, Value> => {
    Object.defineProperty(owner, source, { value: from })
    return Object.defineProperty(owner, name, getter) as Owner & Record<Name, Value>
  }
}
