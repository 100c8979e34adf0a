/** @jsxRuntime automatic */
/** @jsxImportSource preact */
/** The page of every tool that has a widget and no page of its own. */
import { type View, Widget } from "./hosted.tsx";

export default function WidgetPage(): View {
  return <Widget />;
}
