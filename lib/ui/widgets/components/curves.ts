// @ts-types="@types/d3-shape"
import {
  curveBasis,
  curveBumpX,
  curveBumpY,
  type CurveFactory,
  curveLinear,
  curveMonotoneX,
  curveMonotoneY,
  curveNatural,
  curveStep,
  curveStepAfter,
  curveStepBefore,
} from "d3-shape";
import { textOf } from "../../../core/widgets/tree.ts";
import { pick, type Prop } from "../style/css.ts";

export type Point = [x: number, y: number];

/** The closed and open variants are drawn as their plain curves: along an x axis, they would loop back or drop points. */
const CURVES: Record<string, CurveFactory> = {
  basis: curveBasis,
  bump: curveBumpX,
  bumpX: curveBumpX,
  bumpY: curveBumpY,
  linear: curveLinear,
  monotone: curveMonotoneX,
  monotoneX: curveMonotoneX,
  monotoneY: curveMonotoneY,
  natural: curveNatural,
  step: curveStep,
  stepAfter: curveStepAfter,
  stepBefore: curveStepBefore,
};

/**
 * The SVG path through `top`, or with `base` of the area between the two. It drives d3's curves itself, as
 * d3's `line` and `area` would add 2 KB gzipped to every view.
 */
export function curvePath(curveType: Prop, top: Point[], base?: Point[]): string {
  let path = "";
  const draw = (command: string) => (...numbers: number[]): string =>
    path += command + numbers.map((number) => +number.toFixed(2));
  const pen = { moveTo: draw("M"), lineTo: draw("L"), bezierCurveTo: draw("C"), closePath: draw("Z") };
  const curve = (pick(CURVES, textOf(curveType).replace(/Closed|Open/, "")) ?? curveMonotoneX)(pen as never);
  if (base) curve.areaStart();
  for (const points of base ? [top, base.toReversed()] : [top]) {
    curve.lineStart();
    for (const [x, y] of points) curve.point(x, y);
    curve.lineEnd();
  }
  return path;
}
