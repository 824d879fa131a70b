// Lists the routes to choose from, and the directions of one.
import type { Path } from "wayfare";
import { directionsOf } from "wayfare/formats";
import { byId, element } from "../../page.js";
import { formatMetres, formatSeconds } from "./units.js";

export function showRoutes(paths: Path[], hasDurations: boolean): void {
  const options = paths.map(({ distance, duration }, i) => {
    const input = Object.assign(document.createElement("input"), { type: "radio", name: "route", value: String(i) });
    const [main, beside = ""] = [...(hasDurations ? [formatSeconds(duration)] : []), formatMetres(distance)];
    return element("label", "", input, element("strong", "", main), " ", beside);
  });
  byId("file-routes").replaceChildren(...options);
  byId("file-trip").hidden = paths.length === 0;
}

/** Checks that route in the list, and gives its directions. */
export function showChosen(path: Path, index: number): void {
  byId("file-routes").querySelectorAll("input")[index].checked = true;
  const items = directionsOf(path).map(({ type, text, distance }) =>
    element("li", "", element("bdi", "", text), element("span", "", type === "arrive" ? "" : formatMetres(distance))),
  );
  byId("file-directions").replaceChildren(...items);
  byId("file-directions").scrollTop = 0;
}
