import type { VNode } from 'preact'
import type { Summary } from '../../../summary/summary.js'
import { hrefOf, type Route, withoutCase } from '../route.js'
import { Icon } from '../ui/icon.js'
import type { ReplaceRoute } from '../use-route.js'
import type { Narrowing } from './filters.js'
import { SHOWS, SORTS } from './query.js'

interface ToolbarProps {
  summary: Summary
  route: Route
  narrowings: Narrowing[]
  replace: ReplaceRoute
}

export function Toolbar({ summary, route, narrowings, replace }: ToolbarProps): VNode {
  const { view, q, show, sort, variant, slice, blame } = route
  const list = withoutCase(route)
  const area = summary.areas.find(({ name }) => name === route.area)
  const metrics = new Set(summary.metrics.filter((row) => !area || row.area === area.name).map(({ metric }) => metric))
  return (
    <search class="toolbar">
      <input
        id="search"
        type="search"
        aria-label="Search cases"
        placeholder="Search ids, inputs, replies and reasons"
        value={q ?? ''}
        onInput={(event) => replace({ ...list, q: event.currentTarget.value || undefined })}
      />
      <Select
        label="Area"
        value={route.area}
        options={named(
          'All areas',
          summary.areas.map(({ name }) => name),
        )}
        choose={(name) => replace({ view, q, show, sort, area: name })}
      />
      {area?.variants && (
        <Select
          label="Variant"
          value={variant}
          options={area.variants.map((name) => [name, name])}
          choose={(name) => replace({ ...route, variant: name })}
        />
      )}
      <Select
        label="Metric"
        value={route.metric}
        options={named('All metrics', [...metrics])}
        choose={(metric) => replace({ view, q, show, sort, area: route.area, variant, slice, blame, metric })}
      />
      <Select
        label="Result"
        value={show}
        options={labelled(SHOWS)}
        choose={(name) => replace({ ...list, show: name })}
      />
      <Select
        label="Order"
        value={sort}
        options={labelled(SORTS)}
        choose={(name) => replace({ ...list, sort: name })}
      />
      {narrowings.map(({ label, keys }) => (
        <a
          key={label}
          class="chip"
          href={hrefOf({ ...list, ...Object.fromEntries(keys.map((key) => [key, undefined])) })}
        >
          <span class="unseen">Remove the filter </span>
          <span class="line">{label}</span>
          <Icon name="bad" />
        </a>
      ))}
    </search>
  )
}

type Options = [value: string, label: string][]

function named(all: string, names: string[]): Options {
  return [['', all], ...names.map((name): [string, string] => [name, name])]
}

function labelled(choices: Map<string, { label: string }>): Options {
  return [...choices].map(([name, { label }]) => [name, label])
}

interface SelectProps {
  label: string
  value: string | undefined
  /** The first is the default, which the route leaves out. */
  options: Options
  choose: (value: string | undefined) => void
}

function Select({ label, value, options, choose }: SelectProps): VNode {
  return (
    <select
      aria-label={label}
      value={value ?? options[0]?.[0]}
      onChange={({ currentTarget }) => choose(currentTarget.selectedIndex > 0 ? currentTarget.value : undefined)}
    >
      {options.map(([name, text]) => (
        <option key={name} value={name}>
          {text}
        </option>
      ))}
    </select>
  )
}
