import * as fc from "fast-check";

type Source = fc.Arbitrary<string>;

const pick = (choices: string): Source => fc.constantFrom(...choices.split(" ; "));

/** Fills each `$` of one of the `shapes` from the matching source; the last source serves for the rest. */
function fill(shapes: string, ...sources: Source[]): Source {
  return pick(shapes).chain((shape) => {
    const parts = shape.split("$");
    const holes = parts.slice(1).map((_, index) => sources[Math.min(index, sources.length - 1)]);
    return fc.tuple(...holes).map((values) => parts.reduce((text, part, index) => text + values[index - 1] + part));
  });
}

const shallow = { maxDepth: 3, depthIdentifier: "expression" };
const atoms = {
  number: pick("n ; f ; 0 ; 1 ; 3 ; (-2) ; 2.0 ; 0.1 ; (-7.5) ; 1e-7 ; 1e17 ; 12345.678 ; true ; 9007199254740993"),
  text: pick("s ; emoji ; html ; '' ; ' a b ' ; 'l' ; '12' ; '1.5' ; 'a\\nB' ; 'ß,İ'"),
  list: pick("xs ; words ; [] ; [f, 1] ; (1, 2) ; range(4) ; d ; [[2], [1]]"),
};

const expressions = fc.letrec<Record<"number" | "text" | "list" | "any", string>>((tie) => {
  const [number, text, list, any] = [tie("number"), tie("text"), tie("list"), tie("any")];
  const small = pick("0 ; 1 ; 2 ; -1 ; -2 ; 5");
  const spec = fill(
    "$$$$$",
    pick(" ; > ; *^ ; < ; 0="),
    pick(" ;  ; + ; #"),
    pick(" ; 9 ; 012 ; 14,"),
    pick(" ; .0 ; .3 ; .17"),
    pick(" ; f ; e ; g ; % ; d ; x"),
  );
  return {
    number: fc.oneof(
      shallow,
      atoms.number,
      fill("($ + $) ; ($ - $) ; ($ * $) ; ($ // $) ; ($ % $) ; (-$) ; ($ | abs) ; ($ | round) ; ($ / 8)", number),
      fill("($ | round($)) ; ($ | round($, 'floor'))", atoms.number, small),
      fill("($ | int) ; ($ | float) ; ($ | length) ; ($ | sum) ; ($ | wordcount)", any),
      fill("$.find($) ; $.count($) ; $.rfind($)", text),
    ),
    text: fc.oneof(
      shallow,
      atoms.text,
      fill("($ ~ $) ; ($ | string) ; ($ | tojson) ; ($ | e) ; ($ | title) ; ($ | trim) ; ($ | urlencode)", any),
      fill(
        "($ + $) ; $.strip($) ; $.title() ; ($ | capitalize) ; ($ | upper) ; ($ | replace($, $)) ; ($ | indent)",
        text,
      ),
      fill(
        "$[$:$] ; $[::$] ; ($ * $) ; $.zfill($) ; ($ | center($ + 9)) ; ($ | truncate($ + 3, leeway=0))",
        text,
        small,
      ),
      fill("'{:$}'.format($)", spec, number),
      fill("('%$' % $)", pick("s ; r ; 7.2f ; +d ; 010.3e ; g ; -6s ; #x ; .12g"), number),
      fill("($ | join($))", list, text),
    ),
    list: fc.oneof(
      shallow,
      atoms.list,
      fill("[$, $] ; ($, $) ; {'k': $, 'j': $} ; ($ | list)", any),
      fill(
        "($ + $) ; ($ | sort) ; ($ | reverse | list) ; ($ | unique | list) ; ($ | select | list) ; ($ | map('string') | list)",
        list,
      ),
      fill("($ | batch($) | list) ; ($ | slice($, 0) | list) ; ($ | list)[$:]", list, small),
      fill("$.split() ; $.split($) ; $.rsplit($, 1) ; $.partition($) ; $.splitlines()", text),
    ),
    any: fc.oneof(
      shallow,
      pick("n ; s ; xs ; nil ; a ; b ; (a | default(1)) ; (b is defined)"),
      number,
      text,
      list,
      fill(
        "($ and $) ; ($ or $) ; (not $) ; ($ == $) ; ($ < $) ; ($ in $) ; ($ if $ else $) ; ($ if $) ; ($ | d($, true))",
        any,
      ),
      fill("($ is $)", any, pick("string ; number ; sequence ; mapping ; iterable ; none ; float ; escaped")),
      fill("($ | first) ; ($ | last) ; ($ | max) ; $[0] ; $[-1]", list),
    ),
  };
});

const { block } = fc.letrec<Record<"statement" | "block", string>>((tie) => {
  const name = pick("a ; b ; n");
  const simple = pick("1 ; 'x' ; n ; (a | default('no a')) ; (b | default('no b')) ; (n | default('no n')) ; []");
  return {
    statement: fc.oneof(
      { maxDepth: 3 },
      fill("{{ $ }} ;  {{- $ -}} ", simple),
      fill("{% set $ = $ %}", name, simple),
      fill("{% if $ %}$ {%- else %}${% endif %}", simple, tie("block")),
      fill("{% for $ in $ %}${{ loop.revindex }}{% else %}${% endfor %}", name, atoms.list, tie("block")),
      fill("{% with $ = $ %}${% endwith %}", name, simple, tie("block")),
      fill("{% set $ %}${% endset %} ; {% macro m($) %}${% endmacro %}{{ m(2) }}", name, tie("block")),
    ),
    block: fc.array(tie("statement"), { maxLength: 4 }).map((statements) => statements.join("")),
  };
});

/** Templates that print any text, for `jinja/data.json`. */
export const jinjaTemplates: Source = fc.oneof(
  { weight: 3, arbitrary: fill("{{ $ }}", expressions.any) },
  { weight: 1, arbitrary: block },
);

const IDIOM = "{{- (_c[1:] if _c and _c[0] == ',' else _c) -}}";

/** Templates that mostly print JSON, in the styles that people write it, for data with `a`, `b` and `xs`. */
export const jsonTemplates: Source = fc.letrec<Record<"value" | "item" | "member", string>>((tie) => {
  const value = tie("value");
  const datum = pick("a ; b ; xs ; (x | default(0)) ; (a ~ b) ; {'z': a, 'y': [b]} ; 2.0 ; none");
  const test = pick("a ; b ; xs ; not a");
  const lists = (entry: Source) =>
    fc.oneof(
      fill(" ; $ ; $, $ ; $ , $,$,$", entry),
      fill(
        "{% for x in xs %}${% if not loop.last %},{% endif %}{% endfor %} ; {% for x in xs %}${{ ', ' if not loop.last }}{% endfor %}",
        entry,
      ),
      fill(
        "{% for x in xs %}$,{% else %}$,{% endfor %}$ ; ${% for x in xs if x %},${% endfor %} ; {% set a = b %}$ ; {% with a = b %}${% endwith %}",
        entry,
      ),
      fill("{% if $ %}$,{% endif %}$ ; {% if $ %}${% endif %},$ ; {% if $ %}${% endif %}$", test, entry),
      fill(
        `{%- set _c -%}{%-if $ -%},\${%-endif-%}{%-for x in xs -%},\${%-endfor-%}{%- endset -%}${IDIOM}`,
        test,
        entry,
      ),
      fill(`{% set _c %}{{ $ }}$,\${% endset %}${IDIOM}`, pick("'' ; ' ' ; ',' ; a"), pick(" ;  "), entry),
    );
  return {
    value: fc.oneof(
      { maxDepth: 3 },
      pick('1 ; -2.5e3 ; null ; true ; "text" ; "\\u00e9\\n"'),
      fill(
        '{{ $ | tojson }} ; {{ $ | tojson }} ; {{ $ | tojson | safe }} ; {{ $ | tojson(2) }} ; {{ $ }} ; "<{{ $ }}>"',
        datum,
      ),
      fill("{% if $ %}${% else %} $ {% endif %}", test, value),
      fill("[$]", lists(tie("item"))),
      fill("{ $ }", lists(tie("member"))),
    ),
    item: value,
    member: fill("$: $", pick('"k" ; "j" ; "1" ; "__proto__" ; {{ a | tojson }} ; "k{{ b }}"'), value),
  };
}).value;
