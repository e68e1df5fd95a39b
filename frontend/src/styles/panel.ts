import { css } from "lit";

/** The frame around the pages. On a phone the tabs are a bar of icons at the bottom. */
// prettier-ignore
export const panelStyles = css`
  :host {
    display: flex;
    flex-direction: column;
    height: calc(100dvh - var(--safe-area-inset-top, 0px) - var(--safe-area-inset-bottom, 0px));
    color: var(--primary-text-color);
    --bar: var(--header-height, 56px);
  }
  header, nav { display: flex; height: var(--bar); background: var(--app-header-background-color); }
  header {
    display: grid;
    flex: none;
    grid-template-columns: 1fr auto 1fr;
    padding: 0 12px;
    border-bottom: 1px solid var(--divider-color);
    color: var(--app-header-text-color);
  }
  .title { display: flex; gap: 12px; align-items: center; }
  header .round { color: inherit; }
  h1 { font-size: var(--ha-font-size-xl, 20px); font-weight: normal; white-space: nowrap; }
  nav { height: 100%; overflow-x: auto; }
  nav a {
    position: relative;
    display: flex;
    gap: 8px;
    align-items: center;
    padding: 0 16px;
    color: inherit;
    text-decoration: none;
    white-space: nowrap;
    outline-offset: -2px;
  }
  nav a[aria-current="page"] { box-shadow: inset 0 -2px var(--primary-color); }
  nav a[aria-current="page"] ha-icon { color: var(--primary-color); }
  .tally {
    min-width: 20px;
    padding: 0 6px;
    border-radius: 10px;
    background: var(--error-color);
    color: white;
    font-size: 12px;
    line-height: 20px;
    text-align: center;
  }
  .tally.waiting { background: var(--secondary-text-color); color: var(--card-background-color); }
  main { flex: 1; overflow-y: auto; outline: none !important; }
  .page { max-width: 860px; margin: 0 auto; padding: 16px; }

  @media (max-width: 1440px) {
    :host(:not([narrow])) nav ha-icon { display: none; }
    nav a { padding: 0 8px; }
  }
  @media (max-width: 1160px) {
    :host(:not([narrow])) h1 { position: absolute; clip-path: inset(50%); }
  }
  :host([narrow]) nav {
    position: fixed;
    height: var(--bar);
    inset: auto 0 var(--safe-area-inset-bottom, 0px);
    border-top: 1px solid var(--divider-color);
  }
  :host([narrow]) nav a { flex: 1; flex-direction: column; gap: 0; justify-content: center; }
  :host([narrow]) .name { font-size: 12px; }
  :host([narrow]) .tally { position: absolute; top: 4px; left: calc(50% + 4px); }
  :host([narrow]) main { margin-bottom: var(--bar); }
  :host([narrow]) .page { padding: 8px; }
  @media (max-width: 620px) {
    .name { position: absolute; width: 1px; overflow: hidden; clip-path: inset(50%); }
  }
`;
