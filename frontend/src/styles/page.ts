import { css } from "lit";

// prettier-ignore
export const pageStyles = css`
  :host, .reports, .padded, .stack, dialog[open], #explanation {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    gap: 12px;
  }
  h2 {
    min-width: 0;
    font-size: var(--ha-font-size-l, 16px);
    font-weight: var(--ha-font-weight-medium, 500);
    overflow-wrap: anywhere;
  }
  .box {
    overflow: hidden;
    border: var(--ha-card-border-width, 1px) solid var(--ha-card-border-color, var(--divider-color));
    border-radius: var(--ha-card-border-radius, 12px);
    background: var(--ha-card-background, var(--card-background-color));
  }
  .padded { padding: 16px; }
  .head, .inline { display: flex; gap: 8px; align-items: center; }
  .head > h2 { flex: 1; }
  .box:not(.padded) > .head { padding: 12px 16px; }
  .box ul > li, ul.box > li + li, .foot { border-top: 1px solid var(--divider-color); }
  .row > ha-icon:last-child { color: var(--secondary-text-color); }
  .wrapping { flex-wrap: wrap; }
  .wrapping > .lines { flex-basis: 180px; }
  .wrapping > .buttons { margin-inline-start: auto; }
  .with-switch { display: flex; align-items: center; }
  .with-switch > .row { flex: 1; min-width: 0; }
  .with-switch > :last-child { justify-content: center; width: 44px; margin-inline: 4px 16px; }
  .with-button { display: flex; align-items: center; padding-inline-end: 12px; }
  .with-button > .row { flex: 1; min-width: 0; }
  .with-button > button { flex: none; }
  .links { display: flex; flex-wrap: wrap; gap: 8px 20px; }
  .code, pre { font-family: var(--ha-font-family-code, monospace); overflow-wrap: anywhere; }

  .buttons { display: flex; flex-wrap: wrap; gap: 8px; align-items: center; }
  .foot { justify-content: flex-end; padding: 8px 16px; }
  .foot > a { margin-inline-end: auto; padding: 8px 0; }
  .filled { background: var(--ha-color-fill-primary-normal-resting); }
  .danger { color: var(--ha-color-on-danger-normal, var(--error-color)); }
  .filled.danger { background: var(--ha-color-fill-danger-normal-resting); }
  .loud {
    background: var(--ha-color-fill-primary-loud-resting, var(--primary-color));
    color: var(--ha-color-on-primary-loud, white);
  }
  .loud.danger { background: var(--ha-color-fill-danger-loud-resting, var(--error-color)); }
  .choices { display: grid; grid-template-columns: repeat(auto-fit, minmax(170px, 1fr)); gap: 16px; }
  .choices > div { display: grid; gap: 4px; align-content: start; text-align: center; }

  [role="switch"] {
    flex: none;
    width: 44px;
    min-height: 24px;
    padding: 3px;
    border-radius: 12px;
    background: color-mix(in srgb, var(--secondary-text-color) 55%, transparent);
  }
  [role="switch"]::before {
    content: "";
    display: block;
    width: 18px;
    height: 18px;
    border-radius: 50%;
    background: white;
    transition: margin 0.15s;
  }
  [role="switch"][aria-checked="true"] { background: var(--primary-color); }
  [role="switch"][aria-checked="true"]::before { margin-inline-start: 20px; }

  input, select, textarea, .search {
    min-width: 0;
    min-height: 40px;
    padding: 8px 12px;
    border: 1px solid var(--outline-color, var(--divider-color));
    border-radius: 8px;
    background: var(--card-background-color);
    color: inherit;
    font-size: inherit;
    line-height: 22px;
    outline-offset: -1px;
  }
  input:not(.code), select { font-family: inherit; }
  select {
    padding-inline-end: 28px;
    appearance: none;
    background-image: conic-gradient(from -45deg at 50% 100%, currentColor 90deg, transparent 0);
    background-position: right 12px center;
    background-repeat: no-repeat;
    background-size: 10px 5px;
  }
  .inline > :is(input, select) { flex: 1; width: 0; }
  .filters { display: flex; flex-wrap: wrap; gap: 8px; }
  .filters > select { flex: 1 1 140px; width: 0; text-overflow: ellipsis; }
  .search { display: flex; flex: 2 1 260px; gap: 8px; align-items: center; padding: 0 12px; }
  .row .whole * { -webkit-line-clamp: none; }
  .date { flex: 1 1 200px; }
  .date > small { min-width: 3em; }
  .search ha-icon { color: var(--secondary-text-color); }
  .search:focus-within { outline: 2px solid var(--primary-color); }
  .search input { flex: 1; min-height: 0; padding: 8px 0; border: 0; background: none; outline: none; }
  .pager { display: flex; align-items: center; justify-content: flex-end; }
  .pager small { margin-inline-end: 8px; }

  fieldset {
    display: grid;
    grid-template-columns: repeat(auto-fill, minmax(min(300px, 100%), 1fr));
    gap: 16px 24px;
    min-width: 0;
    margin: 0;
    padding: 8px 0;
    border: 0;
    border-top: 1px solid var(--divider-color);
  }
  legend { padding: 0; padding-inline-end: 8px; color: var(--secondary-text-color); }
  .field { display: grid; grid-template-columns: minmax(0, 1fr); gap: 4px; align-content: start; }
  .field textarea { resize: vertical; }
  .notes { display: grid; grid-column: 1 / -1; gap: 4px; overflow-wrap: anywhere; }
  .notes p {
    padding: 4px 8px;
    border-inline-start: 3px solid var(--tone);
    background: color-mix(in srgb, var(--tone) 12%, transparent);
  }
  [aria-invalid="true"] { border-color: var(--error-color); }
  .advanced > summary { padding: 8px 0; }
  .advanced > fieldset { margin-top: 8px; }
  .flag { grid-template-columns: 1fr auto; }
  .flag input { width: 20px; min-height: 20px; margin: 0; accent-color: var(--primary-color); }

  .badge {
    flex: none;
    max-width: 100%;
    padding: 2px 10px;
    border-radius: 12px;
    background: color-mix(in srgb, var(--tone) 16%, transparent);
    color: color-mix(in srgb, var(--tone) 55%, var(--primary-text-color));
    font-size: var(--ha-font-size-s, 12px);
    font-weight: var(--ha-font-weight-medium, 500);
  }
  .empty { display: grid; gap: 8px; justify-items: center; padding: 48px 16px; text-align: center; }
  .empty ha-icon { color: var(--secondary-text-color); --mdc-icon-size: 48px; }
  .empty small { max-width: 420px; }
  .reports, .toast { position: sticky; z-index: 1; inset-block: 8px; }
  .reports { max-height: 60vh; overflow-y: auto; outline-offset: -2px; }
  .reports:not(:has(*)), .toast:not(:has(*)) { position: absolute; }
  progress { width: 100%; accent-color: var(--primary-color); }

  dl { display: grid; grid-template-columns: fit-content(35%) minmax(0, 1fr); gap: 4px 16px; }
  dd, td { overflow-wrap: anywhere; }
  pre {
    max-height: 200px;
    padding: 8px 12px;
    overflow-y: auto;
    border-radius: 8px;
    background: var(--faint);
    font-size: var(--ha-font-size-s, 12px);
    white-space: pre-wrap;
  }
  summary { width: fit-content; color: var(--accent); cursor: pointer; }
  table { width: 100%; border-collapse: collapse; table-layout: fixed; font-size: 12px; }
  th, td { padding: 4px; text-align: start; vertical-align: top; }
  th { hyphens: auto; overflow-wrap: anywhere; }
  .differs { background: color-mix(in srgb, var(--warning-color) 16%, transparent); }

  .button {
    justify-self: start;
    padding: 10px 16px;
    border-radius: 20px;
    font-weight: var(--ha-font-weight-medium, 500);
    line-height: 20px;
    text-decoration: none;
  }
  .figures { display: grid; grid-template-columns: repeat(auto-fit, minmax(200px, 1fr)); gap: 16px; }
  .figure { font-size: var(--ha-font-size-2xl, 24px); }
  .planned > li {
    margin-inline-start: calc(var(--depth, 0) * 16px);
    padding: 8px 0;
    overflow-wrap: anywhere;
  }
  .planned > li + li { border-top: 1px solid var(--divider-color); }

  .chart { display: flex; flex: none; gap: 1px; width: 150px; height: 28px; }
  .chart span {
    display: flex;
    flex: 1;
    flex-direction: column;
    justify-content: flex-end;
    border-bottom: 1px solid var(--divider-color);
  }
  .chart i { min-height: 2px; background: var(--tone); }
  .month .chart { gap: 1%; width: auto; height: 64px; margin-top: 8px; }
  .axis { display: flex; justify-content: space-between; }

  .timeline > li {
    position: relative;
    display: flex;
    flex-wrap: wrap;
    gap: 0 12px;
    align-items: baseline;
    justify-content: space-between;
    padding-block: 0 16px;
    padding-inline: 24px 0;
    overflow-wrap: anywhere;
  }
  .timeline > li > :is(small, details) { flex-basis: 100%; }
  .timeline > li::before, .timeline > li:not(:last-child)::after { content: ""; position: absolute; }
  .timeline > li::before {
    inset-block-start: 5px;
    inset-inline-start: 0;
    width: 12px;
    height: 12px;
    border-radius: 50%;
    background: var(--tone);
  }
  .timeline > li::after {
    inset-block: 21px -1px;
    inset-inline-start: 5px;
    width: 2px;
    background: var(--divider-color);
  }
  .timeline > li:last-child { padding-bottom: 0; }

  dialog {
    width: min(440px, 100vw - 32px);
    padding: 24px;
    border: 0;
    border-radius: 24px;
    background: var(--card-background-color);
    color: inherit;
  }
  dialog::backdrop { background: rgb(0 0 0 / 40%); }
  dialog h2 { font-size: var(--ha-font-size-xl, 20px); }
  dialog .buttons { justify-content: flex-end; }
  .about { overflow-wrap: anywhere; }

  @media (max-width: 500px) {
    /* A comparison has no room for three columns, so each row's name gets a line of its own. */
    tr { display: grid; grid-template-columns: repeat(2, minmax(0, 1fr)); }
    tr > :first-child { grid-column: 1 / -1; padding-bottom: 0; }
    .foot > a { flex-basis: 100%; }
    :is(.foot, .padded > .buttons) > button { flex: auto; padding-inline: 8px; }
  }
`;
