// Built from frontend/ by scripts/generate. Includes Lit: see lit-license.txt.
var Ts=Object.defineProperty;var Es=Object.getOwnPropertyDescriptor;var A=(n,t,e,o)=>{for(var s=o>1?void 0:o?Es(t,e):t,r=n.length-1,i;r>=0;r--)(i=n[r])&&(s=(o?i(t,e,s):i(s))||s);return o&&s&&Ts(t,e,s),s};var He=globalThis,Fe=He.ShadowRoot&&(He.ShadyCSS===void 0||He.ShadyCSS.nativeShadow)&&"adoptedStyleSheets"in Document.prototype&&"replace"in CSSStyleSheet.prototype,xt=Symbol(),Jt=new WeakMap,Ae=class{constructor(t,e,o){if(this._$cssResult$=!0,o!==xt)throw Error("CSSResult is not constructable. Use `unsafeCSS` or `css` instead.");this.cssText=t,this.t=e}get styleSheet(){let t=this.o,e=this.t;if(Fe&&t===void 0){let o=e!==void 0&&e.length===1;o&&(t=Jt.get(e)),t===void 0&&((this.o=t=new CSSStyleSheet).replaceSync(this.cssText),o&&Jt.set(e,t))}return t}toString(){return this.cssText}},Xt=n=>new Ae(typeof n=="string"?n:n+"",void 0,xt),L=(n,...t)=>{let e=n.length===1?n[0]:t.reduce((o,s,r)=>o+(i=>{if(i._$cssResult$===!0)return i.cssText;if(typeof i=="number")return i;throw Error("Value passed to 'css' function must be a 'css' function result: "+i+". Use 'unsafeCSS' to pass non-literal values, but take care to ensure page security.")})(s)+n[r+1],n[0]);return new Ae(e,n,xt)},eo=(n,t)=>{if(Fe)n.adoptedStyleSheets=t.map(e=>e instanceof CSSStyleSheet?e:e.styleSheet);else for(let e of t){let o=document.createElement("style"),s=He.litNonce;s!==void 0&&o.setAttribute("nonce",s),o.textContent=e.cssText,n.appendChild(o)}},_t=Fe?n=>n:n=>n instanceof CSSStyleSheet?(t=>{let e="";for(let o of t.cssRules)e+=o.cssText;return Xt(e)})(n):n;var{is:Ps,defineProperty:Rs,getOwnPropertyDescriptor:Cs,getOwnPropertyNames:Os,getOwnPropertySymbols:js,getPrototypeOf:Ls}=Object,Be=globalThis,to=Be.trustedTypes,Ns=to?to.emptyScript:"",Is=Be.reactiveElementPolyfillSupport,Se=(n,t)=>n,Te={toAttribute(n,t){switch(t){case Boolean:n=n?Ns:null;break;case Object:case Array:n=n==null?n:JSON.stringify(n)}return n},fromAttribute(n,t){let e=n;switch(t){case Boolean:e=n!==null;break;case Number:e=n===null?null:Number(n);break;case Object:case Array:try{e=JSON.parse(n)}catch{e=null}}return e}},We=(n,t)=>!Ps(n,t),oo={attribute:!0,type:String,converter:Te,reflect:!1,useDefault:!1,hasChanged:We};Symbol.metadata??=Symbol("metadata"),Be.litPropertyMetadata??=new WeakMap;var G=class extends HTMLElement{static addInitializer(t){this._$Ei(),(this.l??=[]).push(t)}static get observedAttributes(){return this.finalize(),this._$Eh&&[...this._$Eh.keys()]}static createProperty(t,e=oo){if(e.state&&(e.attribute=!1),this._$Ei(),this.prototype.hasOwnProperty(t)&&((e=Object.create(e)).wrapped=!0),this.elementProperties.set(t,e),!e.noAccessor){let o=Symbol(),s=this.getPropertyDescriptor(t,o,e);s!==void 0&&Rs(this.prototype,t,s)}}static getPropertyDescriptor(t,e,o){let{get:s,set:r}=Cs(this.prototype,t)??{get(){return this[e]},set(i){this[e]=i}};return{get:s,set(i){let a=s?.call(this);r?.call(this,i),this.requestUpdate(t,a,o)},configurable:!0,enumerable:!0}}static getPropertyOptions(t){return this.elementProperties.get(t)??oo}static _$Ei(){if(this.hasOwnProperty(Se("elementProperties")))return;let t=Ls(this);t.finalize(),t.l!==void 0&&(this.l=[...t.l]),this.elementProperties=new Map(t.elementProperties)}static finalize(){if(this.hasOwnProperty(Se("finalized")))return;if(this.finalized=!0,this._$Ei(),this.hasOwnProperty(Se("properties"))){let e=this.properties,o=[...Os(e),...js(e)];for(let s of o)this.createProperty(s,e[s])}let t=this[Symbol.metadata];if(t!==null){let e=litPropertyMetadata.get(t);if(e!==void 0)for(let[o,s]of e)this.elementProperties.set(o,s)}this._$Eh=new Map;for(let[e,o]of this.elementProperties){let s=this._$Eu(e,o);s!==void 0&&this._$Eh.set(s,e)}this.elementStyles=this.finalizeStyles(this.styles)}static finalizeStyles(t){let e=[];if(Array.isArray(t)){let o=new Set(t.flat(1/0).reverse());for(let s of o)e.unshift(_t(s))}else t!==void 0&&e.push(_t(t));return e}static _$Eu(t,e){let o=e.attribute;return o===!1?void 0:typeof o=="string"?o:typeof t=="string"?t.toLowerCase():void 0}constructor(){super(),this._$Ep=void 0,this.isUpdatePending=!1,this.hasUpdated=!1,this._$Em=null,this._$Ev()}_$Ev(){this._$ES=new Promise(t=>this.enableUpdating=t),this._$AL=new Map,this._$E_(),this.requestUpdate(),this.constructor.l?.forEach(t=>t(this))}addController(t){(this._$EO??=new Set).add(t),this.renderRoot!==void 0&&this.isConnected&&t.hostConnected?.()}removeController(t){this._$EO?.delete(t)}_$E_(){let t=new Map,e=this.constructor.elementProperties;for(let o of e.keys())this.hasOwnProperty(o)&&(t.set(o,this[o]),delete this[o]);t.size>0&&(this._$Ep=t)}createRenderRoot(){let t=this.shadowRoot??this.attachShadow(this.constructor.shadowRootOptions);return eo(t,this.constructor.elementStyles),t}connectedCallback(){this.renderRoot??=this.createRenderRoot(),this.enableUpdating(!0),this._$EO?.forEach(t=>t.hostConnected?.())}enableUpdating(t){}disconnectedCallback(){this._$EO?.forEach(t=>t.hostDisconnected?.())}attributeChangedCallback(t,e,o){this._$AK(t,o)}_$ET(t,e){let o=this.constructor.elementProperties.get(t),s=this.constructor._$Eu(t,o);if(s!==void 0&&o.reflect===!0){let r=(o.converter?.toAttribute!==void 0?o.converter:Te).toAttribute(e,o.type);this._$Em=t,r==null?this.removeAttribute(s):this.setAttribute(s,r),this._$Em=null}}_$AK(t,e){let o=this.constructor,s=o._$Eh.get(t);if(s!==void 0&&this._$Em!==s){let r=o.getPropertyOptions(s),i=typeof r.converter=="function"?{fromAttribute:r.converter}:r.converter?.fromAttribute!==void 0?r.converter:Te;this._$Em=s;let a=i.fromAttribute(e,r.type);this[s]=a??this._$Ej?.get(s)??a,this._$Em=null}}requestUpdate(t,e,o,s=!1,r){if(t!==void 0){let i=this.constructor;if(s===!1&&(r=this[t]),o??=i.getPropertyOptions(t),!((o.hasChanged??We)(r,e)||o.useDefault&&o.reflect&&r===this._$Ej?.get(t)&&!this.hasAttribute(i._$Eu(t,o))))return;this.C(t,e,o)}this.isUpdatePending===!1&&(this._$ES=this._$EP())}C(t,e,{useDefault:o,reflect:s,wrapped:r},i){o&&!(this._$Ej??=new Map).has(t)&&(this._$Ej.set(t,i??e??this[t]),r!==!0||i!==void 0)||(this._$AL.has(t)||(this.hasUpdated||o||(e=void 0),this._$AL.set(t,e)),s===!0&&this._$Em!==t&&(this._$Eq??=new Set).add(t))}async _$EP(){this.isUpdatePending=!0;try{await this._$ES}catch(e){Promise.reject(e)}let t=this.scheduleUpdate();return t!=null&&await t,!this.isUpdatePending}scheduleUpdate(){return this.performUpdate()}performUpdate(){if(!this.isUpdatePending)return;if(!this.hasUpdated){if(this.renderRoot??=this.createRenderRoot(),this._$Ep){for(let[s,r]of this._$Ep)this[s]=r;this._$Ep=void 0}let o=this.constructor.elementProperties;if(o.size>0)for(let[s,r]of o){let{wrapped:i}=r,a=this[s];i!==!0||this._$AL.has(s)||a===void 0||this.C(s,void 0,r,a)}}let t=!1,e=this._$AL;try{t=this.shouldUpdate(e),t?(this.willUpdate(e),this._$EO?.forEach(o=>o.hostUpdate?.()),this.update(e)):this._$EM()}catch(o){throw t=!1,this._$EM(),o}t&&this._$AE(e)}willUpdate(t){}_$AE(t){this._$EO?.forEach(e=>e.hostUpdated?.()),this.hasUpdated||(this.hasUpdated=!0,this.firstUpdated(t)),this.updated(t)}_$EM(){this._$AL=new Map,this.isUpdatePending=!1}get updateComplete(){return this.getUpdateComplete()}getUpdateComplete(){return this._$ES}shouldUpdate(t){return!0}update(t){this._$Eq&&=this._$Eq.forEach(e=>this._$ET(e,this[e])),this._$EM()}updated(t){}firstUpdated(t){}};G.elementStyles=[],G.shadowRootOptions={mode:"open"},G[Se("elementProperties")]=new Map,G[Se("finalized")]=new Map,Is?.({ReactiveElement:G}),(Be.reactiveElementVersions??=[]).push("2.1.2");var At=globalThis,so=n=>n,Ke=At.trustedTypes,no=Ke?Ke.createPolicy("lit-html",{createHTML:n=>n}):void 0,St="$lit$",Y=`lit$${Math.random().toFixed(9).slice(2)}$`,Tt="?"+Y,qs=`<${Tt}>`,ne=document,Pe=()=>ne.createComment(""),Re=n=>n===null||typeof n!="object"&&typeof n!="function",Et=Array.isArray,po=n=>Et(n)||typeof n?.[Symbol.iterator]=="function",kt=`[ 	
\f\r]`,Ee=/<(?:(!--|\/[^a-zA-Z])|(\/?[a-zA-Z][^>\s]*)|(\/?$))/g,ro=/-->/g,io=/>/g,oe=RegExp(`>|${kt}(?:([^\\s"'>=/]+)(${kt}*=${kt}*(?:[^ 	
\f\r"'\`<>=]|("|')|))|$)`,"g"),ao=/'/g,lo=/"/g,uo=/^(?:script|style|textarea|title)$/i,Pt=n=>(t,...e)=>({_$litType$:n,strings:t,values:e}),c=Pt(1),In=Pt(2),qn=Pt(3),C=Symbol.for("lit-noChange"),p=Symbol.for("lit-nothing"),co=new WeakMap,se=ne.createTreeWalker(ne,129);function ho(n,t){if(!Et(n)||!n.hasOwnProperty("raw"))throw Error("invalid template strings array");return no!==void 0?no.createHTML(t):t}var mo=(n,t)=>{let e=n.length-1,o=[],s,r=t===2?"<svg>":t===3?"<math>":"",i=Ee;for(let a=0;a<e;a++){let l=n[a],d,h,u=-1,f=0;for(;f<l.length&&(i.lastIndex=f,h=i.exec(l),h!==null);)f=i.lastIndex,i===Ee?h[1]==="!--"?i=ro:h[1]!==void 0?i=io:h[2]!==void 0?(uo.test(h[2])&&(s=RegExp("</"+h[2],"g")),i=oe):h[3]!==void 0&&(i=oe):i===oe?h[0]===">"?(i=s??Ee,u=-1):h[1]===void 0?u=-2:(u=i.lastIndex-h[2].length,d=h[1],i=h[3]===void 0?oe:h[3]==='"'?lo:ao):i===lo||i===ao?i=oe:i===ro||i===io?i=Ee:(i=oe,s=void 0);let m=i===oe&&n[a+1].startsWith("/>")?" ":"";r+=i===Ee?l+qs:u>=0?(o.push(d),l.slice(0,u)+St+l.slice(u)+Y+m):l+Y+(u===-2?a:m)}return[ho(n,r+(n[e]||"<?>")+(t===2?"</svg>":t===3?"</math>":"")),o]},Ce=class n{constructor({strings:t,_$litType$:e},o){let s;this.parts=[];let r=0,i=0,a=t.length-1,l=this.parts,[d,h]=mo(t,e);if(this.el=n.createElement(d,o),se.currentNode=this.el.content,e===2||e===3){let u=this.el.content.firstChild;u.replaceWith(...u.childNodes)}for(;(s=se.nextNode())!==null&&l.length<a;){if(s.nodeType===1){if(s.hasAttributes())for(let u of s.getAttributeNames())if(u.endsWith(St)){let f=h[i++],m=s.getAttribute(u).split(Y),y=/([.?@])?(.*)/.exec(f);l.push({type:1,index:r,name:y[2],strings:m,ctor:y[1]==="."?Qe:y[1]==="?"?Ge:y[1]==="@"?Ye:ie}),s.removeAttribute(u)}else u.startsWith(Y)&&(l.push({type:6,index:r}),s.removeAttribute(u));if(uo.test(s.tagName)){let u=s.textContent.split(Y),f=u.length-1;if(f>0){s.textContent=Ke?Ke.emptyScript:"";for(let m=0;m<f;m++)s.append(u[m],Pe()),se.nextNode(),l.push({type:2,index:++r});s.append(u[f],Pe())}}}else if(s.nodeType===8)if(s.data===Tt)l.push({type:2,index:r});else{let u=-1;for(;(u=s.data.indexOf(Y,u+1))!==-1;)l.push({type:7,index:r}),u+=Y.length-1}r++}}static createElement(t,e){let o=ne.createElement("template");return o.innerHTML=t,o}};function re(n,t,e=n,o){if(t===C)return t;let s=o!==void 0?e._$Co?.[o]:e._$Cl,r=Re(t)?void 0:t._$litDirective$;return s?.constructor!==r&&(s?._$AO?.(!1),r===void 0?s=void 0:(s=new r(n),s._$AT(n,e,o)),o!==void 0?(e._$Co??=[])[o]=s:e._$Cl=s),s!==void 0&&(t=re(n,s._$AS(n,t.values),s,o)),t}var Ve=class{constructor(t,e){this._$AV=[],this._$AN=void 0,this._$AD=t,this._$AM=e}get parentNode(){return this._$AM.parentNode}get _$AU(){return this._$AM._$AU}u(t){let{el:{content:e},parts:o}=this._$AD,s=(t?.creationScope??ne).importNode(e,!0);se.currentNode=s;let r=se.nextNode(),i=0,a=0,l=o[0];for(;l!==void 0;){if(i===l.index){let d;l.type===2?d=new ce(r,r.nextSibling,this,t):l.type===1?d=new l.ctor(r,l.name,l.strings,this,t):l.type===6&&(d=new Ze(r,this,t)),this._$AV.push(d),l=o[++a]}i!==l?.index&&(r=se.nextNode(),i++)}return se.currentNode=ne,s}p(t){let e=0;for(let o of this._$AV)o!==void 0&&(o.strings!==void 0?(o._$AI(t,o,e),e+=o.strings.length-2):o._$AI(t[e])),e++}},ce=class n{get _$AU(){return this._$AM?._$AU??this._$Cv}constructor(t,e,o,s){this.type=2,this._$AH=p,this._$AN=void 0,this._$AA=t,this._$AB=e,this._$AM=o,this.options=s,this._$Cv=s?.isConnected??!0}get parentNode(){let t=this._$AA.parentNode,e=this._$AM;return e!==void 0&&t?.nodeType===11&&(t=e.parentNode),t}get startNode(){return this._$AA}get endNode(){return this._$AB}_$AI(t,e=this){t=re(this,t,e),Re(t)?t===p||t==null||t===""?(this._$AH!==p&&this._$AR(),this._$AH=p):t!==this._$AH&&t!==C&&this._(t):t._$litType$!==void 0?this.$(t):t.nodeType!==void 0?this.T(t):po(t)?this.k(t):this._(t)}O(t){return this._$AA.parentNode.insertBefore(t,this._$AB)}T(t){this._$AH!==t&&(this._$AR(),this._$AH=this.O(t))}_(t){this._$AH!==p&&Re(this._$AH)?this._$AA.nextSibling.data=t:this.T(ne.createTextNode(t)),this._$AH=t}$(t){let{values:e,_$litType$:o}=t,s=typeof o=="number"?this._$AC(t):(o.el===void 0&&(o.el=Ce.createElement(ho(o.h,o.h[0]),this.options)),o);if(this._$AH?._$AD===s)this._$AH.p(e);else{let r=new Ve(s,this),i=r.u(this.options);r.p(e),this.T(i),this._$AH=r}}_$AC(t){let e=co.get(t.strings);return e===void 0&&co.set(t.strings,e=new Ce(t)),e}k(t){Et(this._$AH)||(this._$AH=[],this._$AR());let e=this._$AH,o,s=0;for(let r of t)s===e.length?e.push(o=new n(this.O(Pe()),this.O(Pe()),this,this.options)):o=e[s],o._$AI(r),s++;s<e.length&&(this._$AR(o&&o._$AB.nextSibling,s),e.length=s)}_$AR(t=this._$AA.nextSibling,e){for(this._$AP?.(!1,!0,e);t!==this._$AB;){let o=so(t).nextSibling;so(t).remove(),t=o}}setConnected(t){this._$AM===void 0&&(this._$Cv=t,this._$AP?.(t))}},ie=class{get tagName(){return this.element.tagName}get _$AU(){return this._$AM._$AU}constructor(t,e,o,s,r){this.type=1,this._$AH=p,this._$AN=void 0,this.element=t,this.name=e,this._$AM=s,this.options=r,o.length>2||o[0]!==""||o[1]!==""?(this._$AH=Array(o.length-1).fill(new String),this.strings=o):this._$AH=p}_$AI(t,e=this,o,s){let r=this.strings,i=!1;if(r===void 0)t=re(this,t,e,0),i=!Re(t)||t!==this._$AH&&t!==C,i&&(this._$AH=t);else{let a=t,l,d;for(t=r[0],l=0;l<r.length-1;l++)d=re(this,a[o+l],e,l),d===C&&(d=this._$AH[l]),i||=!Re(d)||d!==this._$AH[l],d===p?t=p:t!==p&&(t+=(d??"")+r[l+1]),this._$AH[l]=d}i&&!s&&this.j(t)}j(t){t===p?this.element.removeAttribute(this.name):this.element.setAttribute(this.name,t??"")}},Qe=class extends ie{constructor(){super(...arguments),this.type=3}j(t){this.element[this.name]=t===p?void 0:t}},Ge=class extends ie{constructor(){super(...arguments),this.type=4}j(t){this.element.toggleAttribute(this.name,!!t&&t!==p)}},Ye=class extends ie{constructor(t,e,o,s,r){super(t,e,o,s,r),this.type=5}_$AI(t,e=this){if((t=re(this,t,e,0)??p)===C)return;let o=this._$AH,s=t===p&&o!==p||t.capture!==o.capture||t.once!==o.once||t.passive!==o.passive,r=t!==p&&(o===p||s);s&&this.element.removeEventListener(this.name,this,o),r&&this.element.addEventListener(this.name,this,t),this._$AH=t}handleEvent(t){typeof this._$AH=="function"?this._$AH.call(this.options?.host??this.element,t):this._$AH.handleEvent(t)}},Ze=class{constructor(t,e,o){this.element=t,this.type=6,this._$AN=void 0,this._$AM=e,this.options=o}get _$AU(){return this._$AM._$AU}_$AI(t){re(this,t)}},fo={M:St,P:Y,A:Tt,C:1,L:mo,R:Ve,D:po,V:re,I:ce,H:ie,N:Ge,U:Ye,B:Qe,F:Ze},Ds=At.litHtmlPolyfillSupport;Ds?.(Ce,ce),(At.litHtmlVersions??=[]).push("3.3.3");var Je=(n,t,e)=>{let o=e?.renderBefore??t,s=o._$litPart$;if(s===void 0){let r=e?.renderBefore??null;o._$litPart$=s=new ce(t.insertBefore(Pe(),r),r,void 0,e??{})}return s._$AI(n),s};var Rt=globalThis,H=class extends G{constructor(){super(...arguments),this.renderOptions={host:this},this._$Do=void 0}createRenderRoot(){let t=super.createRenderRoot();return this.renderOptions.renderBefore??=t.firstChild,t}update(t){let e=this.render();this.hasUpdated||(this.renderOptions.isConnected=this.isConnected),super.update(t),this._$Do=Je(e,this.renderRoot,this.renderOptions)}connectedCallback(){super.connectedCallback(),this._$Do?.setConnected(!0)}disconnectedCallback(){super.disconnectedCallback(),this._$Do?.setConnected(!1)}render(){return C}};H._$litElement$=!0,H.finalized=!0,Rt.litElementHydrateSupport?.({LitElement:H});var Us=Rt.litElementPolyfillSupport;Us?.({LitElement:H});(Rt.litElementVersions??=[]).push("4.2.2");var Ms={attribute:!0,type:String,converter:Te,reflect:!1,hasChanged:We},zs=(n=Ms,t,e)=>{let{kind:o,metadata:s}=e,r=globalThis.litPropertyMetadata.get(s);if(r===void 0&&globalThis.litPropertyMetadata.set(s,r=new Map),o==="setter"&&((n=Object.create(n)).wrapped=!0),r.set(e.name,n),o==="accessor"){let{name:i}=e;return{set(a){let l=t.get.call(this);t.set.call(this,a),this.requestUpdate(i,l,n,!0,a)},init(a){return a!==void 0&&this.C(i,void 0,n,a),a}}}if(o==="setter"){let{name:i}=e;return function(a){let l=this[i];t.call(this,a),this.requestUpdate(i,l,n,!0,a)}}throw Error("Unsupported decorator location: "+o)};function D(n){return(t,e)=>typeof e=="object"?zs(n,t,e):((o,s,r)=>{let i=s.hasOwnProperty(r);return s.constructor.createProperty(r,o),i?Object.getOwnPropertyDescriptor(s,r):void 0})(n,t,e)}function P(n){return D({...n,state:!0,attribute:!1})}var ae=(n,t,e)=>(e.configurable=!0,e.enumerable=!0,Reflect.decorate&&typeof t!="object"&&Object.defineProperty(n,t,e),e);function go(n,t){return(e,o,s)=>{let r=i=>i.renderRoot?.querySelector(n)??null;if(t){let{get:i,set:a}=typeof o=="object"?e:s??(()=>{let l=Symbol();return{get(){return this[l]},set(d){this[l]=d}}})();return ae(e,o,{get(){let l=i.call(this);return l===void 0&&(l=r(this),(l!==null||this.hasUpdated)&&a.call(this,l)),l}})}return ae(e,o,{get(){return r(this)}})}}var M={ATTRIBUTE:1,CHILD:2,PROPERTY:3,BOOLEAN_ATTRIBUTE:4,EVENT:5,ELEMENT:6},Z=n=>(...t)=>({_$litDirective$:n,values:t}),F=class{constructor(t){}get _$AU(){return this._$AM._$AU}_$AT(t,e,o){this._$Ct=t,this._$AM=e,this._$Ci=o}_$AS(t,e){return this.update(t,e)}update(t,e){return this.render(...e)}};var{I:Hs}=fo,yo=n=>n;var bo=n=>n.strings===void 0,vo=()=>document.createComment(""),de=(n,t,e)=>{let o=n._$AA.parentNode,s=t===void 0?n._$AB:t._$AA;if(e===void 0){let r=o.insertBefore(vo(),s),i=o.insertBefore(vo(),s);e=new Hs(r,i,n,n.options)}else{let r=e._$AB.nextSibling,i=e._$AM,a=i!==n;if(a){let l;e._$AQ?.(n),e._$AM=n,e._$AP!==void 0&&(l=n._$AU)!==i._$AU&&e._$AP(l)}if(r!==s||a){let l=e._$AA;for(;l!==r;){let d=yo(l).nextSibling;yo(o).insertBefore(l,s),l=d}}}return e},J=(n,t,e=n)=>(n._$AI(t,e),n),Fs={},pe=(n,t=Fs)=>n._$AH=t,wo=n=>n._$AH,Xe=n=>{n._$AR(),n._$AA.remove()};var $o=Z(class extends F{constructor(){super(...arguments),this.key=p}render(n,t){return this.key=n,t}update(n,[t,e]){return t!==this.key&&(pe(n),this.key=t),e}});var et="/run-once",Ct=["house","automations","history","waiting","letters","breakers","webhooks"];function xo(){return`${location.pathname}/`.startsWith(`${et}/`)}function Oe(){let[n,t]=location.pathname.slice(et.length+1).split("/"),e=[...new URLSearchParams(location.search)].filter(([,r])=>r),o=Object.fromEntries(e),s=Ct.find(r=>r===n);return s?{tab:s,id:t||void 0,params:o}:{tab:"house",params:o}}function T(n,t={}){let e=Object.entries(t).filter(o=>!!o[1]);return`${et}/${n}${e.length?"?":""}${new URLSearchParams(e).toString()}`}function B(n,t){return`${et}/${n}/${t}`}function je({tab:n,params:t},e){let o=T(n,{...t,page:void 0,as_of:void 0,...e});history.replaceState(history.state,"",o),window.dispatchEvent(new CustomEvent("location-changed",{detail:{replace:!0}}))}function U({params:n},t){return/^[1-9]\d{0,6}$/.test(n.page??"")?(Number(n.page)-1)*t:0}function tt({entity_id:n,item_id:t}){let e=t?`edit/${encodeURIComponent(t)}`:`show/${n}`;return`/config/${W(n)}/${e}`}function _o({entity_id:n,item_id:t,run_id:e}){return!n||!t||!e?void 0:`${`/config/${W(n)}/trace/${encodeURIComponent(t)}`}?run_id=${encodeURIComponent(e)}`}function W(n){return n.startsWith("script.")?"script":"automation"}var ot=class{constructor(t,e){this.hass=t;this.locale=e}ask(t,e){return this.send(`run_once/${t}`,e)}createCloudAddress(t){return this.send("cloud/cloudhook/create",{webhook_id:t})}async cancel(t){let e={domain:"run_once",service:"cancel",service_data:t};return(await this.send("call_service",{...e,return_response:!0})).response}namesOf(t){let e=this.hass.states;return t.map(o=>e[o]?.attributes.friendly_name??o).join(", ")}resetBreaker(t){return this.callAction("reset_breaker",{breaker:t})}async changeSettings(t,e){let{errors:o}=await this.ask("settings",{entity_id:t,changes:e,save:!0}),[s]=Object.values(o);if(s)throw Object.assign(new Error,s)}get userId(){return this.hass.user?.id}automation(t,e){return this.send("call_service",{domain:"automation",service:t,service_data:e})}async editAutomation(t,e,o){try{return await this.hass.callApi(t,`config/automation/config/${e}`,o),!0}catch(s){let{status_code:r,body:i}=s;if(r===404||r===500)return!1;throw new Error(i?.message,{cause:s})}}async texts(t){let e=await this.hass.loadBackendTranslation(t,"run_once");return(o,s)=>e(`component.run_once.${t}.${o}`,s)}async actionNames(){let t=await this.hass.loadBackendTranslation("services");return e=>t(`component.${e.replace(".",".services.")}.name`)}stateText(t,e){let o=this.hass.states[t];return o?this.hass.formatEntityState(o,e):e}async hasTrace({entity_id:t,item_id:e,run_id:o}){if(!e)return!1;let s={domain:W(t),item_id:e};return(await this.send("trace/list",s)).some(i=>i.run_id===o)}async explain(t){let e=t;return e.message?e.translation_domain!=="run_once"||!e.translation_key?e.message:(await this.texts("exceptions"))(`${e.translation_key}.message`,e.translation_placeholders)||e.message:this.locale.t("lost")}callAction(t,e){return this.send("call_service",{domain:"run_once",service:t,service_data:e})}send(t,e){return this.hass.connection.sendMessagePromise({type:t,...e})}};function ko(n,t){return n?.locale!==t.locale||n.config!==t.config||n.user!==t.user}function _(n,t){customElements.get(n)||customElements.define(n,t)}var Ao={"offer.title":"No phone is told when something fails","offer.text":"Choose a phone, and it hears when an automation cannot finish.","offer.phone":"Phone","offer.make":"Alert this phone","offer.alias":"Run Once alert","offer.made":"The alert is set up, and a test is on its way to {name}.","offer.edit":"Edit the alert","offer.off":"Your alert “{name}” is switched off.","offer.switch_on":"Switch it on","offer.no_phone":"Sign in to the Home Assistant app on your phone, and come back here. For an email or another kind of message, use the blueprint “Run Once: dead letter alert”.","offer.blueprints":"Open the blueprints","offer.yaml":"Home Assistant's editor cannot save automations in this home. Add this to your automations in YAML, and reload them:"};var So={"automations.none":"There are no automations yet.","automations.create":"Create one under Settings. It will then be here, with a switch that protects it.","automation.gone":"This automation or script no longer exists.","start.title":"Start with one automation that matters","start.text":"Turn on its switch. Run Once then stops its duplicates, retries what fails, and tells you when something did not happen. You need not edit it, and the switch undoes it.","protect.named":"Protect {title}",protected:"Protected","protected.not":"Not protected","protected.by_steps":"Protected by its own steps or its blueprint","protected.by_trigger":"Protected by its trigger, with the default settings","protected.no_id":"It has no id, so it cannot be protected. Add an id to its YAML, and reload.","protected.later":"Protected when it runs again","cannot_run.off":"Switched off","cannot_run.off.text":"This automation is switched off in Home Assistant, so it does not run.","cannot_run.invalid":"Has an error","cannot_run.invalid.text":"Home Assistant cannot load it, so it does not run. Open it to see the error.","all.select":"Select all","all.count":"{count} in this list","all.on.title":["Protect 1 more?","Protect these {count}?"],"all.on.text":"Leave out what fires many times a second, since each run is written to the disk.","all.on.yes":"Protect","all.off.title":"Stop protecting these {count}?","all.off.text":"Their retries end. Their settings are kept.","all.off.yes":"Stop protecting",last_30_days:"Last 30 days",today:"Today","tally.none":"No runs","tally.done":["1 done","{count} done"],"tally.failed":["1 failed or in doubt","{count} failed or in doubt"],"tally.other":["1 other","{count} others"]};var To={"breakers.none":"No breakers","breakers.none.hint":"A breaker stops an automation for a while after several failures in a row. Ask for one in the automation's settings.","state.closed":"Closed: work passes","state.open":"Open: work is stopped","state.half_open":"Half open: the next run is a test","state.paused":"Paused",failures:["1 failure","{count} failures"],next_probe:"next test {time}",reset:"Reset",pause:"Pause",resume:"Resume"};var Eo={"finding.times":["{time}","{count} times, last at {time}"],"finding.helps":"Protection would have helped.","finding.no_help":"Protection does not cure this.","finding.evidence":["Show the run","Compare the two runs"],"finding.do.protect":"Protect","finding.do.apply_setting":"Apply the setting","finding.do.cancel":"Cancel the run","finding.do.edit":"Edit","finding.do.dismiss":"Dismiss","finding.cured":"{name} is now protected against this.","finding.cancel.title":"Stop the run that is stuck?","finding.cancel.text":"Its remaining steps are not taken. What it has switched on stays on.","finding.cancel.yes":"Stop the run","finding.cancelled":"The stuck run of {name} has ended.","finding.dismiss":"Dismiss “{title}” for {name}","finding.gone":"Dismissed.","finding.dismissed":["1 dismissed finding","{count} dismissed findings"],"finding.bring_back":"Bring back","finding.back":"The finding is back in the list.",compare:"Compare the two",run:"Run {number}"};var Po={"card.description":"Counts of dead letters, waiting work and duplicates, and the breakers that stop work.","card.more":["and 1 more","and {count} more"],automations:"Automations",history:"History",letters:"Dead letters",breakers:"Breakers",webhooks:"Webhooks",waiting:"Waiting",duplicates:"Duplicates",loading:"Loading…",back:"Back",cancel:"Cancel",dismiss:"Dismiss",lost:"The connection was lost before the answer came. Check the result before you try again.","problem.closed":"Run Once is not running. It is starting or reloading, or it has been disabled.","problem.disconnected":"There is no connection to Home Assistant.","problem.unreachable":"Run Once cannot reach its database.","problem.disk_full":"The disk of Run Once's database is full.","problem.read_only":"Run Once cannot write to its database.","problem.damaged":"Run Once's database is damaged.","problem.no_driver":"Run Once cannot install its PostgreSQL driver.","problem.moving":"Run Once cannot move its records out of the old database.","problem.wrong_password":"PostgreSQL refuses Run Once's password.","problem.newer":"Run Once's database is from a newer release.","problem.replaced":"Run Once's database has lost its records.",outage:"Some events, such as those with a key of yours, wait until it is back.","open.automation":"Open automation","open.script":"Open script","open.trace":"Open trace","open.repairs":"Open Repairs","open.breakers":"Show the breakers","open.history":"Show its history","search.key":"Search names and errors","search.name":"Search by name",no_match:"Nothing matches.","scope.all":"All automations",reason:"Cause","reason.all":"All causes",outcome:"Result","outcome.all":"All results","page.range":"{from}–{to} of {total}","page.first":"First page","page.previous":"Previous page","page.next":"Next page","page.last":"Last page",attempts:"Attempts",automation:"Automation",context:"Context",data:"Data",differs:"differs",digest:"Data hash",error:"Error",latest_error:"Latest error",repeats:"A replay repeats",first_error:"First error",instance:"Instance",key:"Key",mode:"Mode",payload:"Event data","payload.cut":"The data is cut short here. The action run_once.list_dead_letters gives all of it.",script:"Script",step:"Step","step.at":"{action} (step {place})",time:"Time",trigger:"Trigger",trigger_id:"Trigger ID"};var Ro={"history.none":"Nothing has run yet.","history.none.hint":"Each run of a protected automation will be here.","history.limits":"The history keeps 30 days, and 100,000 operations at most.","operation.gone":"This operation is not in the history.","attempts.count":["1 attempt","{count} attempts"],"duplicates.count":["1 duplicate","{count} duplicates"],"outcome.done":"Done","outcome.running":"Running","outcome.waiting":"Waiting","outcome.failed":"Failed","outcome.in_doubt":"In doubt","outcome.expired":"Too late","outcome.rejected":"Rejected","outcome.bad_key":"Bad key","outcome.conflict":"Conflict","outcome.undeliverable":"Could not start","outcome.resolved":"Marked done","outcome.cancelled":"Cancelled","outcome.discarded":"Discarded","outcome.replaced":"Replaced","outcome.switched_off":"Switched off","outcome.timed_out":"Timed out","outcome.released":"Nothing to do","outcome.moved":"Moved",timeline:"Timeline","timeline.none":"The history has no steps for it.",arrived:"The event arrived","attempt.number":"Attempt {number}","result.done":"Done","result.sent":"Sent to the device","result.failed":"Failed","result.in_doubt":"In doubt","result.unavailable":"Its target was unavailable","result.ignored":"Failed, and the run went on","result.expired":"Too late, so it was left out","result.dropped":"Not started, because it was already running","result.timed_out":"Timed out","result.replaced":"A newer command took over","duplicate.stopped":"A duplicate was stopped","duplicate.different":"It carried other data. If these were two real events, the key must tell them apart.","duplicate.first":"First","duplicate.this":"Duplicate","duplicates.more":["1 other duplicate was stopped","{count} other duplicates were stopped"],"waiting.due":"Goes on at {time}","waiting.deadline":"Gives up at {time}","waits_for.retry":"Waiting for its next attempt","waits_for.outage":"Waiting for its destination to work again","waits_for.turn":"Waiting for its turn","waits_for.breaker":"Waiting for its breaker","waits_for.entity":"Waiting for a device","waits_for.wait":"In a delay or a wait","history.recent":"Recent runs","history.since":"From","history.until":"To","duplicates.any":"All runs","duplicates.only":"With duplicates",reply:"The server's answer",started:"This started the run","started.manual":"Run by hand","started.action":"Called by an action","started.conversation":"A sentence to Assist","started.dead_letters":"New dead letters","started.device":"Device","started.event":"Event","started.file":"A new file","started.homeassistant":"Home Assistant","started.item":"An imported item","started.mqtt":"MQTT message","started.persistent_notification":"Notification","started.sun":"Sun","started.tag":"Tag scanned","started.template":"Template","started.time":"Time","started.time_pattern":"Time pattern","started.webhook":"Webhook","moment.sunrise":"sunrise","moment.sunset":"sunset","moment.start":"start","moment.end":"end","moment.shutdown":"shutdown","moment.finished":"finished","trigger.for":"{change}, for {duration}","step_name.wait":"Wait","step_name.fire an event":"Fire an event","step_name.send a message":"Send a message","step_name.send a request":"Send a request","step_name.run a command":"Run a command","step_name.run a script":"Run a script",stopped:"Stopped","stopped.same_key":"An earlier event had the same key.","stopped.same_event":"The same event had already come.","stopped.window":"It repeated an event from just before.","stopped.period":"The automation has already run in this period.","stopped.cooldown":"It came during the cooldown after a run.","stopped.returned":"The device only came back after being unavailable.","stopped.dropout":"The device only became unavailable.","stopped.no_news":"Nothing new had happened: an old event came again, or the device went offline.","stopped.two_triggers":"Two triggers fired for one event.","stopped.caught_up":"The event had already been made up for after a restart.","stopped.in_doubt":"An earlier event with its key is in doubt, and waits for your answer.","stopped.conflict":"An earlier event had the same key and other data.","stopped.until":"Such events are stopped until {time}.","duplicate.named":"Stopped: {event}"};var Co={house:"House","house.attention":"Needs attention","house.healthy":["Nothing needs attention in your automation.","Nothing needs attention in your {count} automations."],"house.empty":"There are no automations yet. Run Once will watch each one that you make.","house.off":"Automations are not being watched, so their faults do not show here.","house.options":"Open the options","house.urgent":"Urgent: something that keeps the house safe was not done.","house.undone":"Some of its work was not done.","house.letters":["Open its dead letter","Open its {count} dead letters"],"house.more":["1 more has dead letters","{count} more have dead letters"],"helped.title":"What Run Once did in the last 30 days","helped.nothing":"It has not had to step in. It acts only for protected automations.","helped.choose":"Choose what to protect","helped.duplicates":["duplicate stopped","duplicates stopped"],"helped.duplicates.text":"Events that were a repeat, or came in a cooldown, and did not act.","helped.healed":["step healed","steps healed"],"helped.healed.text":"Steps that failed or missed their device, and were done later.","helped.resumed":["run resumed","runs resumed"],"helped.resumed.text":"Runs that a restart or a reload cut off, and that still finished."};var Oo={letter:"This was not done","letters.none":"No dead letters","letters.none.hint":"Work that fails for good, or that may not have happened, waits here for you.","letters.count":["1 dead letter","{count} dead letters"],"letters.show_all":"Show all {count}","letter.answered":"Your answer has been taken, and the work is going on.",urgent:"Urgent",devices:"Device","explain.resolve.rest":"This records that the failed step did happen.","rest.left":["Steps after it have not run:","{count} have later steps that have not run:"],"rest.go_on":"Mark done and run the rest","rest.skip":"Mark done without the rest","rest.skipped":"The later steps were left out.","replay.goes_on":["That step is done, and the run goes on after its wait.","{count} runs are past that step, and go on after their waits."],"obstacle.no_label":"Its automation or script lost the label Run Once.",retrying:"Retrying","retrying.hint":"Run Once is still trying it by itself.","meaning.failed":"It failed, and the failed step took no effect.","meaning.in_doubt":"A step began, and nobody knows whether it took effect. Check for yourself, then answer.","meaning.expired":"Its time ran out before it could be done.","meaning.rejected":"It was held back, because its calls had kept failing or were paused.","meaning.bad_key":"Nothing ran, because the event lacked the value that tells it from other events.","meaning.conflict":"Nothing ran, because an earlier event had the same ID and other data.","meaning.undeliverable":"Its automation could not be started again.","obstacle.missing":"Its automation or script no longer exists, or is not valid.","obstacle.unknown_internals":"Run Once cannot steer the runs of this Home Assistant version.","obstacle.off":"Its automation is switched off.","obstacle.conditions":"The conditions of its automation no longer hold.","obstacle.mode":"Its automation or script was already running, and its mode allows no more.","obstacle.error":"Its run failed before it got to this work.","obstacle.stopped":"Its run ended before it got to this work.","doubt.question":"Did it happen?","doubt.happened":"It happened","doubt.happened.effect":"Marks it done. The step is not repeated.","doubt.happened.resume":"Marks this step done, and runs the steps after it.","doubt.not":"It did not: do it now","doubt.not.effect":"Runs it from this step on, and skips the automation's conditions.","doubt.not.restart":"It cannot go on from this step, so it starts again and repeats the steps that were done. It skips the automation's conditions.","doubt.forget":"Forget it",replay:"Replay",resolve:"Mark done",discard:"Discard",force:"Force replay","all.replay":"Replay all","all.resolve":"Mark all done","all.discard":"Discard all","confirm.replay":["Replay this dead letter?","Replay {count} dead letters?"],"confirm.resolve":["Mark this dead letter done?","Mark {count} dead letters done?"],"confirm.discard":["Discard this dead letter?","Discard {count} dead letters?"],"confirm.force":["Force the replay of this dead letter?","Force the replay of {count} dead letters?"],"explain.replay":"The saved event goes through its automation again. Steps that are done are not repeated.","explain.resolve":"This records that the work did happen. Nothing runs, and the saved event is deleted.","explain.discard":"The work is given up, and the saved event is deleted. This cannot be undone.","explain.force":"A forced replay skips the automation's conditions. It also runs if the work has been done or replaced since. If finished steps have been edited, it repeats them.","warn.in_doubt":"These may have taken effect. Those that could act twice are left, and you are asked about them next.","force.in_doubt":"This may act twice. Force it only if you have checked that the work did not happen.","force.replaced":"This carries out an old command after a newer one, and may undo it.","force.pair":"This makes the failed call, and then the calls that followed it a second time.","force.touched":"This may undo what a person or an automation has done since.","force.done_since":"The work has been done, so this will act twice.","force.conditions":"The conditions do not hold now. Force it only if the work is still wanted.","replay.running":["Running…","Replaying: {ended} of {count} have ended."],"replay.done":["It ran, and is done.","{count} ran, and are done."],"replay.setback":"It failed again, and is being retried: {error}","replay.closed":["1 letter was closed in another way.","{count} letters were closed in another way."],"replay.failed":["1 letter is still not done: {error}","{count} letters are still not done. For example: {error}"],"done.resolve":["1 letter marked done.","{count} letters marked done."],"done.discard":["1 letter discarded.","{count} letters discarded."],"skipped.replay":["1 letter was not replayed.","{count} letters were not replayed."],"skipped.resolve":["1 letter was not marked done.","{count} letters were not marked done."],"skipped.discard":["1 letter was not discarded.","{count} letters were not discarded."],"why.unknown":"The record no longer exists.","why.closed":"The work had already been done or discarded.","why.in_progress":"An attempt is under way or waiting.","why.not_replayable":"No trigger was saved, so there is nothing to replay. Send the event again yourself.","why.breaker":"The breaker is open or paused. Reset or resume it first.","why.in_doubt":"The work may have taken effect, and there is no verification to tell.","why.replaced":"A newer command has been given for the same thing.","why.pair":"A later step may have undone the failed step, so these calls would be made again:","why.touched":"Since then, these have been changed or have got another command:","why.done_since":"The same event has been dealt with since."};var jo={"preview.title":"What protection would do","preview.title.on":"What protection does","preview.claims":"Its own steps or its blueprint hold its settings, so there is no preview.","preview.no_steps":"It has no step that acts or waits.","preview.more":"The steps after these are not shown.","preview.wanted":"A late step is left out if somebody has changed the same thing meanwhile. What cannot be done in time, or has a mistake in it, becomes a dead letter.","preview.goes_on":"The run goes on without it, and you get no dead letter.","preview.retried":"If it fails, it is tried again.","preview.retries":["If it fails, it is tried once more.","If it fails, it is tried {count} more times."],"preview.not_retried":"If it fails, it is not tried again.","preview.endless":"If it fails, it is tried until it works.","preview.late":"It may come up to {time} late.","preview.range":"It may come up to {time} late, or up to {longest} with another trigger or other steps before it.","preview.repeated":"Doing it twice is harmless, so it is repeated even when in doubt.","preview.checked":"If it may have worked, the automation's own check decides.","preview.asked":"If nobody can tell whether it worked, it is not repeated: you are asked.","preview.watched":"The device is watched until it gets there.","preview.urgent":"A failure is urgent, and you are told at once.","preview.maybe_urgent":"If a leak, smoke or gas started the run, you are told at once.","preview.open":"Its target is only known when it runs, so the time and the repeats may differ from this.","preview.unknown":"A template chooses what it does, which is only known when it runs.","preview.wait":"After a restart, the wait goes on where it was.","preview.event":"It cannot fail, and it is not fired twice.","preview.script":"Its steps are protected too.","preview.own_settings":"It goes by its own settings, and has its own page.","preview.missing":"The script does not exist, so the step fails.","preview.no_runs":"There are no recent runs to check for duplicates.","preview.duplicates":["1 of its last {total} runs counts as a duplicate","{count} of its last {total} runs count as duplicates"],"preview.no_duplicates":["No duplicate was found in its last run","No duplicate was found in its last {count} runs"],"preview.duplicate.yes":"Duplicate","preview.duplicate.no":"New event","preview.duplicate.unknown":"Cannot tell"};var Lo={settings:"Settings","settings.hint":"None is needed. An empty field has its default.","settings.advanced":"Advanced","settings.undo":"Undo changes","settings.unsaved":"Not saved yet.","settings.saved":"Saved.","settings.refused":"Not saved. Correct the marked fields.","key.hint":"A template that gives the same value for two events that are the same. Without one, Run Once goes by the trigger.","key.example":"For example: {example}","key.result":"For the last event ({at}), the key is: {value}","key.failed":"The last event ({at}) would not have run.","key.untried":"There is no recent event to try this key on. After the next, its result shows here.","key.fixed":"Every event has this same key, so one runs and all others are ignored until the key is forgotten. A cooldown does that more simply.","script.none":"Nothing","period.none":"No limit","period.hour":"Hour","period.day":"Day","period.week":"Week","period.month":"Month",unit:"Unit","unit.seconds":"seconds","unit.minutes":"minutes","unit.hours":"hours","unit.days":"days","unit.forever":"forever",save:"Save",save_and_protect:"Save and protect"};var No={"waiting.none":"Nothing is waiting","waiting.none.hint":"A run that is in a delay, or waits for a retry or a device, is listed here until it ends.","waiting.since":"Started at {time}","waits_for.step":"In the middle of a step","cancel.name":"Cancel {name}","cancel.one":"Cancel this run","cancel.all":"Cancel all its runs","cancel.keep":"Let it go on","cancel.question":"Cancel this run?","cancel.explain":"Its remaining steps are not taken, and nothing is tried again.","cancel.explain.letter":"Its dead letter is discarded.","cancel.explain.finishes":"It stops waiting, and takes its last steps now.","cancel.stays":"These stay as the run has set them: {devices}","cancel.done":["1 run was cancelled.","{count} runs were cancelled."],"cancel.finishing":["1 run is taking its last steps.","{count} runs go on to their last steps."],"cancel.nothing":"It had already ended.","cancel.cannot":"It always finishes","held.key":"The same event is ignored until {time}.","held.key.forever":"The same event is ignored for ever.","held.cooldown":"Its cooldown lasts until {time}. Until then, events are ignored.","held.free":"Let it run again","held.freed":"The next event can run it again."};var Io={"webhooks.none":"No webhooks","webhooks.none.hint":"A webhook is an address at which another service tells your home that something happened. Give an automation the trigger “Webhook with an answer”, and its address will be here.","webhooks.secret":"Paste an address into the service that should start the automation. Keep it private: whoever knows it can send to it.","webhook.off":"Switched off","webhook.invalid":"Not working: the automation has a mistake","webhook.forwards":"Forwards to {to}","webhook.local":"From your own network only","webhook.anywhere":"From anywhere","webhook.signed":"The sender needs the secret","webhook.unsigned":"No secret is needed","webhook.no_url":"This is the address in your browser, and the sender may not reach it. Set the right one under Settings > System > Network.","webhook.no_cloud":"Or sign in to Home Assistant Cloud, which can give this webhook an address.","webhook.cloud":"Address through Home Assistant Cloud","webhook.cloud.create":"Get an address from Home Assistant Cloud","webhook.quiet":"No event has come since Home Assistant started.","webhook.taken":"Last event: {time}.","webhook.refused":"Last turned away: {time}.","webhook.refusal.unknown":"It came from outside your network. To allow that, switch off “Local senders only” in the automation.","webhook.refusal.unsigned":"It came without the secret. Enter the secret in the sending service. If it is there already, fill in “Header with the secret” in the automation.","webhook.refusal.wrong_signature":"Its secret did not match. Enter the same secret in the automation and in the sending service.","webhook.refusal.stale_signature":"It was signed too long ago. Check the clocks of Home Assistant and of the sender.","webhook.refusal.bad_body":"Its content could not be read. The sender was told why.","webhook.refusal.too_large":"It was larger than 1 MB.","webhook.refusal.too_slow":"It took too long to arrive.",address:"Address",copy:"Copy",copied:"Copied"};var Ot={...Ao,...So,...To,...Eo,...Po,...Ro,...Co,...Oo,...jo,...Lo,...No,...Io};var qo={"offer.title":"Ningún teléfono recibe aviso cuando algo falla","offer.text":"Elige un teléfono, y recibirá un aviso cuando una automatización no pueda terminar.","offer.phone":"Teléfono","offer.make":"Avisar a este teléfono","offer.alias":"Alerta de Run Once","offer.made":"La alerta está lista, y una prueba va de camino a {name}.","offer.edit":"Editar la alerta","offer.off":"Tu alerta «{name}» está desactivada.","offer.switch_on":"Activarla","offer.no_phone":"Inicia sesión en la aplicación de Home Assistant en tu teléfono, y vuelve aquí. Para un correo u otro tipo de mensaje, usa el plano «Run Once: dead letter alert».","offer.blueprints":"Abrir los planos","offer.yaml":"El editor de Home Assistant no puede guardar automatizaciones en esta casa. Añade esto a tus automatizaciones en YAML, y recárgalas:"};var Do={"automations.none":"Todavía no hay automatizaciones.","automations.create":"Crea una en Configuración. Después aparecerá aquí, con un interruptor para protegerla.","automation.gone":"Esta automatización o este script ya no existe.","start.title":"Empieza por una automatización importante","start.text":"Activa su interruptor. Run Once detendrá sus duplicados, reintentará lo que falle y te avisará cuando algo no se haya hecho. No hace falta editarla, y el interruptor lo deshace.","protect.named":"Proteger {title}",protected:"Con protección","protected.not":"Sin protección","protected.by_steps":"Con la protección de sus propios pasos o de su plano","protected.by_trigger":"Con la protección de su desencadenante y los ajustes predeterminados","protected.no_id":"No tiene id, así que no se puede proteger. Añade un id a su YAML y recarga.","protected.later":"Con protección cuando vuelva a funcionar","cannot_run.off":"Desactivada","cannot_run.off.text":"Esta automatización está desactivada en Home Assistant, así que no se ejecuta.","cannot_run.invalid":"Tiene un error","cannot_run.invalid.text":"Home Assistant no puede cargar su configuración, así que no se ejecuta. El editor muestra el error.","all.select":"Seleccionar todo","all.count":"{count} en esta lista","all.on.title":["¿Proteger 1 más?","¿Proteger estas {count}?"],"all.on.text":"Deja fuera lo que se dispara muchas veces por segundo, ya que cada ejecución se escribe en el disco.","all.on.yes":"Proteger","all.off.title":"¿Dejar de proteger estas {count}?","all.off.text":"Sus reintentos terminan. Sus ajustes se conservan.","all.off.yes":"Dejar de proteger",last_30_days:"Últimos 30 días",today:"Hoy","tally.none":"Sin ejecuciones","tally.done":["1 hecha","{count} hechas"],"tally.failed":["1 fallida o en duda","{count} fallidas o en duda"],"tally.other":["1 con otro resultado","{count} con otro resultado"]};var Uo={"breakers.none":"No hay disyuntores","breakers.none.hint":"Un disyuntor detiene un rato una automatización tras varios fallos seguidos. Pide uno en los ajustes de la automatización.","state.closed":"Cerrado: el trabajo pasa","state.open":"Abierto: el trabajo se detiene","state.half_open":"Semiabierto: la próxima ejecución es una prueba","state.paused":"En pausa",failures:["1 fallo","{count} fallos"],next_probe:"próxima prueba: {time}",reset:"Restablecer",pause:"Pausar",resume:"Reanudar"};var Mo={"finding.times":["{time}","{count} veces, la última: {time}"],"finding.helps":"La protección habría ayudado.","finding.no_help":"La protección no lo soluciona.","finding.evidence":["Ver la ejecución","Comparar las dos ejecuciones"],"finding.do.protect":"Proteger","finding.do.apply_setting":"Aplicar el ajuste","finding.do.cancel":"Cancelar la ejecución","finding.do.edit":"Editar","finding.do.dismiss":"Ocultar","finding.cured":"{name} ya tiene protección contra esto.","finding.cancel.title":"¿Detener la ejecución atascada?","finding.cancel.text":"Sus pasos restantes no se harán. Lo que haya encendido sigue encendido.","finding.cancel.yes":"Detenerla","finding.cancelled":"La ejecución atascada de {name} ha terminado.","finding.dismiss":"Ocultar “{title}” de {name}","finding.gone":"Oculto.","finding.dismissed":["1 hallazgo oculto","{count} hallazgos ocultos"],"finding.bring_back":"Recuperar","finding.back":"El hallazgo vuelve a estar en la lista.",compare:"Comparar las dos",run:"Ejecución {number}"};var zo={"card.description":"Cuenta las cartas muertas, el trabajo en espera y los duplicados, y muestra los disyuntores que detienen trabajo.","card.more":["y 1 más","y {count} más"],automations:"Automatizaciones",history:"Historial",letters:"Cartas muertas",breakers:"Disyuntores",webhooks:"Webhooks",waiting:"En espera",duplicates:"Duplicados",loading:"Cargando…",back:"Atrás",cancel:"Cancelar",dismiss:"Cerrar",lost:"La conexión se perdió antes de la respuesta. Comprueba el resultado antes de volver a intentarlo.","problem.closed":"Run Once no está en marcha. Se está iniciando o recargando, o se ha deshabilitado.","problem.disconnected":"No hay conexión con Home Assistant.","problem.unreachable":"Run Once no puede acceder a su base de datos.","problem.disk_full":"El disco de la base de datos de Run Once está lleno.","problem.read_only":"Run Once no puede escribir en su base de datos.","problem.damaged":"La base de datos de Run Once está dañada.","problem.no_driver":"Run Once no puede instalar su controlador de PostgreSQL.","problem.moving":"Run Once no puede trasladar sus registros desde la base de datos anterior.","problem.wrong_password":"PostgreSQL rechaza la contraseña de Run Once.","problem.newer":"La base de datos de Run Once es de una versión más reciente.","problem.replaced":"La base de datos de Run Once ha perdido sus registros.",outage:"Algunos eventos, como los que tienen una clave tuya, esperan hasta que vuelva.","open.automation":"Abrir la automatización","open.script":"Abrir el script","open.trace":"Abrir la traza","open.repairs":"Abrir Reparaciones","open.breakers":"Ver los disyuntores","open.history":"Ver su historial","search.key":"Buscar nombres y errores","search.name":"Buscar por nombre",no_match:"Nada coincide.","scope.all":"Origen: todos",reason:"Causa","reason.all":"Causa: todas",outcome:"Resultado","outcome.all":"Estado: todos","page.range":"{from}–{to} de {total}","page.first":"Primera página","page.previous":"Página anterior","page.next":"Página siguiente","page.last":"Última página",attempts:"Intentos",automation:"Automatización",context:"Contexto",data:"Datos",differs:"difiere",digest:"Hash de datos",error:"Error",latest_error:"Último error",repeats:"Un reenvío repite",first_error:"Primer error",instance:"Instancia",key:"Clave",mode:"Modo",payload:"Datos del evento","payload.cut":"Aquí los datos están recortados. La acción run_once.list_dead_letters los da completos.",script:"Script",step:"Paso","step.at":"{action} (paso {place})",time:"Hora",trigger:"Desencadenante",trigger_id:"ID del desencadenante"};var Ho={"history.none":"Todavía no se ha ejecutado nada.","history.none.hint":"Aquí aparecerá cada ejecución de una automatización protegida.","history.limits":"El historial guarda 30 días, y 100.000 operaciones como máximo.","operation.gone":"Esta operación no está en el historial.","attempts.count":["1 intento","{count} intentos"],"duplicates.count":["1 duplicado","{count} duplicados"],"outcome.done":"Hecha","outcome.running":"En curso","outcome.waiting":"En espera","outcome.failed":"Fallida","outcome.in_doubt":"En duda","outcome.expired":"Caducada","outcome.rejected":"Rechazada","outcome.bad_key":"Clave no válida","outcome.conflict":"Conflicto","outcome.undeliverable":"No se inició","outcome.resolved":"Marcada como hecha","outcome.cancelled":"Cancelada","outcome.discarded":"Descartada","outcome.replaced":"Sustituida","outcome.switched_off":"Desactivada","outcome.timed_out":"Espera agotada","outcome.released":"Nada que hacer","outcome.moved":"Trasladada",timeline:"Cronología","timeline.none":"El historial no tiene sus pasos.",arrived:"Llegó el evento","attempt.number":"Intento {number}","result.done":"Hecho","result.sent":"Enviado al dispositivo","result.failed":"Falló","result.in_doubt":"En duda","result.unavailable":"Su objetivo no estaba disponible","result.ignored":"Falló, y la ejecución siguió","result.expired":"Demasiado tarde, así que se omitió","result.dropped":"No se inició porque ya estaba en marcha","result.timed_out":"Se agotó la espera","result.replaced":"Lo sustituyó una orden más reciente","duplicate.stopped":"Se detuvo un duplicado","duplicate.different":"Traía otros datos. Si eran dos eventos reales, la clave debe distinguirlos.","duplicate.first":"Primero","duplicate.this":"Duplicado","duplicates.more":["Se detuvo otro duplicado","Se detuvieron otros {count} duplicados"],"waiting.due":"Continúa: {time}","waiting.deadline":"Se rinde: {time}","waits_for.retry":"Espera su próximo intento","waits_for.outage":"Espera a que su destino vuelva a funcionar","waits_for.turn":"Espera su turno","waits_for.breaker":"Espera a su disyuntor","waits_for.entity":"Espera a un dispositivo","waits_for.wait":"En un retardo o una espera","history.recent":"Ejecuciones recientes","history.since":"Desde","history.until":"Hasta","duplicates.any":"Todas las ejecuciones","duplicates.only":"Con duplicados",reply:"Respuesta del servidor",started:"Esto inició la ejecución","started.manual":"Ejecución manual","started.action":"Llamada de una acción","started.conversation":"Una frase a Assist","started.dead_letters":"Nuevas cartas muertas","started.device":"Dispositivo","started.event":"Evento","started.file":"Un archivo nuevo","started.homeassistant":"Home Assistant","started.item":"Un elemento importado","started.mqtt":"Mensaje MQTT","started.persistent_notification":"Notificación","started.sun":"Sol","started.tag":"Etiqueta escaneada","started.template":"Plantilla","started.time":"Hora","started.time_pattern":"Patrón de tiempo","started.webhook":"Webhook","moment.sunrise":"amanecer","moment.sunset":"atardecer","moment.start":"inicio","moment.end":"fin","moment.shutdown":"apagado","moment.finished":"terminó","trigger.for":"{change}, durante {duration}","step_name.wait":"Esperar","step_name.fire an event":"Lanzar un evento","step_name.send a message":"Enviar un mensaje","step_name.send a request":"Enviar una petición","step_name.run a command":"Ejecutar un comando","step_name.run a script":"Ejecutar un script",stopped:"Detenido","stopped.same_key":"Un evento anterior tenía la misma clave.","stopped.same_event":"Ese mismo evento ya había llegado.","stopped.window":"Repetía un evento de justo antes.","stopped.period":"La automatización ya se ejecutó en este periodo.","stopped.cooldown":"Llegó durante la pausa que sigue a una ejecución.","stopped.returned":"El dispositivo solo volvió tras no estar disponible.","stopped.dropout":"El dispositivo solo dejó de estar disponible.","stopped.no_news":"No había pasado nada nuevo: volvió a llegar un evento antiguo, o el dispositivo se desconectó.","stopped.two_triggers":"Dos desencadenantes saltaron por un solo evento.","stopped.caught_up":"El evento ya se había recuperado tras un reinicio.","stopped.in_doubt":"Un evento anterior con su clave está en duda y espera tu respuesta.","stopped.conflict":"Un evento anterior tenía la misma clave y otros datos.","stopped.until":"Estos eventos se detienen hasta: {time}.","duplicate.named":"Detenido: {event}"};var Fo={house:"Casa","house.attention":"Requiere atención","house.healthy":["Nada requiere atención en tu automatización.","Nada requiere atención en tus {count} automatizaciones."],"house.empty":"Aún no hay automatizaciones. Run Once observará cada una que crees.","house.off":"Las automatizaciones no se observan, así que sus fallos no aparecen aquí.","house.options":"Abrir las opciones","house.urgent":"Urgente: no se hizo algo que mantiene la casa segura.","house.undone":"Parte de su trabajo no se hizo.","house.letters":["Abrir su carta muerta","Abrir sus {count} cartas muertas"],"house.more":["1 más tiene cartas muertas","{count} más tienen cartas muertas"],"helped.title":"Lo que hizo Run Once en los últimos 30 días","helped.nothing":"No ha tenido que intervenir. Solo actúa en las automatizaciones protegidas.","helped.choose":"Elegir qué proteger","helped.duplicates":["duplicado detenido","duplicados detenidos"],"helped.duplicates.text":"Eventos repetidos, o llegados en un tiempo de reposo, que no actuaron.","helped.healed":["paso recuperado","pasos recuperados"],"helped.healed.text":"Pasos que fallaron o no hallaron su dispositivo, y se hicieron después.","helped.resumed":["ejecución reanudada","ejecuciones reanudadas"],"helped.resumed.text":"Ejecuciones que cortó un reinicio o una recarga, y aun así terminaron."};var Bo={letter:"Esto no se hizo","letters.none":"No hay cartas muertas","letters.none.hint":"Aquí te espera el trabajo que falla del todo o que quizá no se hizo.","letters.count":["1 carta muerta","{count} cartas muertas"],"letters.show_all":"Ver las {count}","letter.answered":"Tu respuesta se ha aceptado y el trabajo sigue adelante.",urgent:"Urgente",devices:"Dispositivo","explain.resolve.rest":"Así queda registrado que el paso fallido sí se hizo.","rest.left":["Hay pasos posteriores sin ejecutar:","{count} tienen pasos posteriores sin ejecutar:"],"rest.go_on":"Marcar y ejecutar el resto","rest.skip":"Marcar sin el resto","rest.skipped":"Los pasos posteriores se omitieron.","replay.goes_on":["Ese paso está hecho, y la ejecución sigue tras su espera.","{count} ejecuciones han pasado ese paso, y siguen tras su espera."],"obstacle.no_label":"Su automatización o script perdió la etiqueta Run Once.",retrying:"Reintentando","retrying.hint":"Run Once sigue intentándolo por su cuenta.","meaning.failed":"Falló, y el paso fallido no tuvo efecto.","meaning.in_doubt":"Un paso empezó y no se sabe si tuvo efecto. Compruébalo y después responde.","meaning.expired":"Se acabó su plazo antes de que pudiera hacerse.","meaning.rejected":"Se retuvo porque sus llamadas fallaban una y otra vez o estaban en pausa.","meaning.bad_key":"No se ejecutó nada, porque al evento le faltaba el valor que lo distingue de otros.","meaning.conflict":"No se ejecutó nada, porque un evento anterior tenía el mismo ID y otros datos.","meaning.undeliverable":"No se pudo volver a iniciar su automatización.","obstacle.missing":"Su automatización o script ya no existe, o no es válido.","obstacle.unknown_internals":"Run Once no puede dirigir las ejecuciones de esta versión de Home Assistant.","obstacle.off":"Su automatización está desactivada.","obstacle.conditions":"Las condiciones de su automatización ya no se cumplen.","obstacle.mode":"Su automatización o script ya estaba en marcha, y su modo no admite más.","obstacle.error":"Su ejecución falló antes de llegar a este trabajo.","obstacle.stopped":"Su ejecución terminó antes de llegar a este trabajo.","doubt.question":"¿Se hizo?","doubt.happened":"Sí, se hizo","doubt.happened.effect":"La marca como hecha. El paso no se repite.","doubt.happened.resume":"Marca este paso como hecho y ejecuta los siguientes.","doubt.not":"No se hizo: hazlo ahora","doubt.not.effect":"La ejecuta desde este paso y se salta las condiciones de la automatización.","doubt.not.restart":"No puede seguir desde este paso, así que empieza de nuevo y repite los pasos ya hechos. Se salta las condiciones de la automatización.","doubt.forget":"Olvídalo",replay:"Reenviar",resolve:"Marcar hecha",discard:"Descartar",force:"Forzar el reenvío","all.replay":"Reenviar todas","all.resolve":"Marcar todas hechas","all.discard":"Descartar todas","confirm.replay":["¿Reenviar esta carta muerta?","¿Reenviar {count} cartas muertas?"],"confirm.resolve":["¿Marcar esta carta muerta como hecha?","¿Marcar {count} cartas muertas como hechas?"],"confirm.discard":["¿Descartar esta carta muerta?","¿Descartar {count} cartas muertas?"],"confirm.force":["¿Forzar el reenvío de esta carta muerta?","¿Forzar el reenvío de {count} cartas muertas?"],"explain.replay":"El evento guardado vuelve a pasar por su automatización. Los pasos ya hechos no se repiten.","explain.resolve":"Así queda registrado que el trabajo sí se hizo. No se ejecuta nada y el evento guardado se elimina.","explain.discard":"Se renuncia al trabajo y el evento guardado se elimina. No se puede deshacer.","explain.force":"Un reenvío forzado se salta las condiciones de la automatización. También se ejecuta si el trabajo ya se hizo o se sustituyó. Si se han editado pasos ya hechos, los repite.","warn.in_doubt":"Puede que ya hayan tenido efecto. Las que podrían actuar dos veces se dejan, y después se te pregunta por ellas.","force.in_doubt":"Esto puede actuar dos veces. Fuérzalo solo si has comprobado que el trabajo no se hizo.","force.replaced":"Esto ejecuta una orden antigua después de otra más reciente, y puede deshacerla.","force.pair":"Esto hace la llamada fallida, y después repite las llamadas que la siguieron.","force.touched":"Esto puede deshacer lo que una persona o una automatización ha hecho desde entonces.","force.done_since":"El trabajo ya se hizo, así que esto actuará dos veces.","force.conditions":"Ahora las condiciones no se cumplen. Fuérzalo solo si el trabajo todavía hace falta.","replay.running":["En curso…","Reenviando: han terminado {ended} de {count}."],"replay.done":["Se ejecutó y está hecha.","{count} se ejecutaron y están hechas."],"replay.setback":"Volvió a fallar y se está reintentando: {error}","replay.closed":["1 carta se cerró de otro modo.","{count} cartas se cerraron de otro modo."],"replay.failed":["1 carta sigue sin hacerse: {error}","{count} cartas siguen sin hacerse. Por ejemplo: {error}"],"done.resolve":["1 carta marcada como hecha.","{count} cartas marcadas como hechas."],"done.discard":["1 carta descartada.","{count} cartas descartadas."],"skipped.replay":["1 carta no se reenvió.","{count} cartas no se reenviaron."],"skipped.resolve":["1 carta no se marcó como hecha.","{count} cartas no se marcaron como hechas."],"skipped.discard":["1 carta no se descartó.","{count} cartas no se descartaron."],"why.unknown":"El registro ya no existe.","why.closed":"El trabajo ya se había hecho o descartado.","why.in_progress":"Hay un intento en curso o en espera.","why.not_replayable":"No se guardó el desencadenante, así que no hay nada que reenviar. Vuelve a enviar tú el evento.","why.breaker":"El disyuntor está abierto o en pausa. Restablécelo o reanúdalo primero.","why.in_doubt":"El trabajo puede haber tenido efecto, y no hay verificación que lo aclare.","why.replaced":"Se ha dado una orden más reciente para lo mismo.","why.pair":"Un paso posterior pudo deshacer el paso fallido, así que se repetirían estas llamadas:","why.touched":"Desde entonces, esto ha cambiado o ha recibido otra orden:","why.done_since":"El mismo evento ya se ha atendido desde entonces."};var Wo={"preview.title":"Lo que haría la protección","preview.title.on":"Lo que hace la protección","preview.claims":"Sus ajustes están en sus pasos o en su plano, así que no hay vista previa.","preview.no_steps":"No tiene ningún paso que actúe o espere.","preview.more":"Los pasos siguientes no se muestran.","preview.wanted":"Un paso tardío se omite si alguien ha cambiado lo mismo entretanto. Lo que no se puede hacer a tiempo, o tiene un error, queda como carta muerta.","preview.goes_on":"La ejecución sigue sin él, y no deja carta muerta.","preview.retried":"Si falla, se reintenta.","preview.retries":["Si falla, se intenta una vez más.","Si falla, se intenta {count} veces más."],"preview.not_retried":"Si falla, no se reintenta.","preview.endless":"Si falla, se intenta hasta que funcione.","preview.late":"Puede llegar hasta {time} tarde.","preview.range":"Puede llegar hasta {time} tarde, o hasta {longest} con otro desencadenante u otros pasos previos.","preview.repeated":"Hacerlo dos veces no causa daño, así que se repite aun en caso de duda.","preview.checked":"Si pudo haber funcionado, decide la comprobación de la automatización.","preview.asked":"Si no se puede saber si funcionó, no se repite: se te pregunta.","preview.watched":"Se vigila el dispositivo hasta que termina.","preview.urgent":"Un fallo es urgente, y se te avisa al momento.","preview.maybe_urgent":"Si la inició una fuga, humo o gas, se te avisa al momento.","preview.open":"Su objetivo solo se conoce al ejecutarse, así que el plazo y las repeticiones pueden variar.","preview.unknown":"Una plantilla elige lo que hace, y eso solo se conoce al ejecutarse.","preview.wait":"Tras un reinicio, la espera sigue donde estaba.","preview.event":"No puede fallar, y no se dispara dos veces.","preview.script":"Sus pasos también están protegidos.","preview.own_settings":"Sigue sus propios ajustes, y tiene su propia página.","preview.missing":"El script no existe, así que el paso falla.","preview.no_runs":"No hay ejecuciones recientes en las que buscar duplicados.","preview.duplicates":["1 de sus últimas {total} ejecuciones cuenta como duplicado","{count} de sus últimas {total} ejecuciones cuentan como duplicados"],"preview.no_duplicates":["No se halló ningún duplicado en su última ejecución","No se halló ningún duplicado en sus últimas {count} ejecuciones"],"preview.duplicate.yes":"Duplicado","preview.duplicate.no":"Evento nuevo","preview.duplicate.unknown":"No se sabe"};var Ko={settings:"Ajustes","settings.hint":"Ninguno es necesario. Un campo vacío usa su valor predeterminado.","settings.advanced":"Avanzado","settings.undo":"Deshacer los cambios","settings.unsaved":"Aún sin guardar.","settings.saved":"Guardado.","settings.refused":"No se ha guardado. Corrige los campos marcados.","key.hint":"Una plantilla que da el mismo valor para dos eventos iguales. Sin ella, Run Once se guía por el desencadenante.","key.example":"Por ejemplo: {example}","key.result":"Para el último evento ({at}), la clave es: {value}","key.failed":"El último evento ({at}) no se habría ejecutado.","key.untried":"No hay ningún evento reciente con el que probar esta clave. Tras el próximo, el resultado aparecerá aquí.","key.fixed":"Todos los eventos tienen esta misma clave, así que se ejecuta uno y los demás se ignoran hasta que se olvida. Un tiempo de reposo lo hace de forma más sencilla.","script.none":"Nada","period.none":"Sin límite","period.hour":"Hora","period.day":"Día","period.week":"Semana","period.month":"Mes",unit:"Unidad","unit.seconds":"segundos","unit.minutes":"minutos","unit.hours":"horas","unit.days":"días","unit.forever":"para siempre",save:"Guardar",save_and_protect:"Guardar y proteger"};var Vo={"waiting.none":"No hay nada en espera","waiting.none.hint":"Una ejecución que está en una pausa, o que espera un reintento o un dispositivo, aparece aquí hasta que termina.","waiting.since":"Inicio: {time}","waits_for.step":"En mitad de un paso","cancel.name":"Cancelar {name}","cancel.one":"Cancelar esta ejecución","cancel.all":"Cancelar todas sus ejecuciones","cancel.keep":"Dejar que siga","cancel.question":"¿Cancelar esta ejecución?","cancel.explain":"Sus pasos restantes no se ejecutan y nada se reintenta.","cancel.explain.letter":"Su carta muerta se descarta.","cancel.explain.finishes":"Deja de esperar y ejecuta ahora sus últimos pasos.","cancel.stays":"Esto queda como lo dejó la ejecución: {devices}","cancel.done":["Se canceló 1 ejecución.","Se cancelaron {count} ejecuciones."],"cancel.finishing":["1 ejecución está dando sus últimos pasos.","{count} ejecuciones siguen hasta sus últimos pasos."],"cancel.nothing":"Ya había terminado.","cancel.cannot":"Siempre termina","held.key":"El mismo evento se ignora hasta: {time}.","held.key.forever":"El mismo evento se ignora para siempre.","held.cooldown":"Su tiempo de reposo dura hasta: {time}. Mientras, los eventos se ignoran.","held.free":"Dejar que vuelva a ejecutarse","held.freed":"El próximo evento puede volver a ejecutarla."};var Qo={"webhooks.none":"No hay webhooks","webhooks.none.hint":"Un webhook es una dirección en la que otro servicio avisa a tu casa de que ha pasado algo. Añade a una automatización el desencadenante «Webhook con respuesta», y su dirección aparecerá aquí.","webhooks.secret":"Pega la dirección en el servicio que deba iniciar la automatización. No la compartas: quien la conozca puede enviarle eventos.","webhook.off":"Desactivada","webhook.invalid":"No funciona: la automatización tiene un error","webhook.forwards":"Reenvía a {to}","webhook.local":"Solo desde tu red","webhook.anywhere":"Desde cualquier lugar","webhook.signed":"El remitente necesita el secreto","webhook.unsigned":"No hace falta ningún secreto","webhook.no_url":"Esta es la dirección de tu navegador, y puede que el remitente no la alcance. Define la correcta en Configuración > Sistema > Red.","webhook.no_cloud":"O inicia sesión en Home Assistant Cloud, que puede dar una dirección a este webhook.","webhook.cloud":"Dirección a través de Home Assistant Cloud","webhook.cloud.create":"Obtener una dirección de Home Assistant Cloud","webhook.quiet":"No ha llegado ningún evento desde que arrancó Home Assistant.","webhook.taken":"Último evento: {time}.","webhook.refused":"Último rechazado: {time}.","webhook.refusal.unknown":"Venía de fuera de tu red. Para permitirlo, desactiva «Solo remitentes locales» en la automatización.","webhook.refusal.unsigned":"Venía sin el secreto. Escríbelo en el servicio que envía. Si ya está, rellena «Cabecera con el secreto» en la automatización.","webhook.refusal.wrong_signature":"Su secreto no coincidía. Escribe el mismo secreto en la automatización y en el servicio que envía.","webhook.refusal.stale_signature":"Se firmó hace demasiado tiempo. Revisa los relojes de Home Assistant y del remitente.","webhook.refusal.bad_body":"No se pudo leer su contenido. Se le dijo al remitente por qué.","webhook.refusal.too_large":"Ocupaba más de 1 MB.","webhook.refusal.too_slow":"Tardó demasiado en llegar.",address:"Dirección",copy:"Copiar",copied:"Copiada"};var Go={...qo,...Do,...Uo,...Mo,...zo,...Ho,...Fo,...Bo,...Wo,...Ko,...Vo,...Qo};var Bs={en:Ot,es:Go};function Ws(n){return n==="system"?new Intl.DateTimeFormat(void 0,{hour:"numeric"}).resolvedOptions().hourCycle:{12:"h12",24:"h23"}[n]}function Yo({locale:n,config:t}){let{language:e}=n,o=Bs[e.replace(/-.*/,"")]??Ot,s=new Intl.NumberFormat(e),r=n.time_zone==="server"?t.time_zone:void 0,i=g=>new Intl.DateTimeFormat(e,{timeZone:r,...g}),a={hour:"numeric",minute:"2-digit",second:"2-digit",hourCycle:Ws(n.time_format)},l={month:"short",day:"numeric"},d=i({}),h=i(a),u=i({...a,...l}),f=i({...a,...l,fractionalSecondDigits:3}),m=i({...l,timeZone:"UTC"});function y(g,v={}){return(typeof g=="string"?g:g[v.count===1?0:1]).replace(/{(\w+)}/g,(q,Q)=>{let te=v[Q]??"";return typeof te=="number"?s.format(te):te})}return{language:e,t:(g,...v)=>y(o[g],v[0]),word(g,v){let x=`${g}.${v}`;return x in o?y(o[x]):v},number:g=>s.format(g),compare:new Intl.Collator(e,{numeric:!0}).compare,time(g){let v=new Date(g);return(d.format(v)===d.format()?h:u).format(v)},exactTime:g=>f.format(new Date(g)),day:g=>m.format(new Date(g))}}var Le=n=>n??p;var Ks=/^([0-7][0-9A-HJKMNP-TV-Z]{25}|burst-[0-9a-f]{16}\S*)$/,Vs={success:"check-circle-outline",info:"information-outline",warning:"alert-outline",error:"alert-circle-outline",neutral:"information-outline"};function j(n,t=""){return c`<ha-icon class=${t} icon="mdi:${n}" aria-hidden="true"></ha-icon>`}function z(n,t,e={}){let{look:o="",name:s,off:r=!1}=e;return c`<button
    type="button"
    class=${o}
    title=${Le(s)}
    aria-label=${Le(s)}
    aria-disabled=${r}
    @click=${r?p:t}
  >
    ${n}
  </button>`}function N(n,t,e){return z(j(n),e,{look:"round",name:t})}function st(n,t,e,o=!1){return c`<button
    type="button"
    role="switch"
    aria-label=${n}
    aria-checked=${t}
    aria-disabled=${o}
    @click=${o?p:e}
  ></button>`}function $(n,t,e=p){return c`<div class="alert ${n}">
    ${j(Vs[n])}
    <div>${t}</div>
    ${e}
  </div>`}function R(n,t){return c`<span class="badge ${t}">${n}</span>`}function E(n,t,e){return c`<div class="empty">
    ${j(n)}
    <p>${t}</p>
    ${e&&c`<small>${e}</small>`}
  </div>`}function k(...n){return n.filter(Boolean).join(" · ")}function S(n,...t){return c`<span class="lines"
    ><span>${n}</span> <small>${k(...t)}</small></span
  >`}function K(n,t){return n.length>t?`${n.slice(0,t)}…`:n}function jt(n){return Array.isArray(n)?k(...n):n??void 0}function ue(n){let t=jt(n);return t&&Ks.test(t)?void 0:t}function Zo({t:n,word:t},e,o){let s=e!=="closed"&&e!=="disconnected",r=c`<p><a href="/config/repairs">${n("open.repairs")}</a></p>`,i=c`<p>${t("problem",e)}</p>
    ${s?c`<p>${n("outage")}</p>`:p} ${s&&o?r:p}`;return c`<div role="alert">${$(s?"error":"warning",i)}</div>`}var Jo="important",Qs=" !"+Jo,Xo=Z(class extends F{constructor(n){if(super(n),n.type!==M.ATTRIBUTE||n.name!=="style"||n.strings?.length>2)throw Error("The `styleMap` directive must be used in the `style` attribute and must be the only part in the attribute.")}render(n){return Object.keys(n).reduce((t,e)=>{let o=n[e];return o==null?t:t+`${e=e.includes("-")?e:e.replace(/(?:^(webkit|moz|ms|o)|)(?=[A-Z])/g,"-$&").toLowerCase()}:${o};`},"")}update(n,[t]){let{style:e}=n.element;if(this.ft===void 0)return this.ft=new Set(Object.keys(t)),this.render(t);for(let o of this.ft)t[o]==null&&(this.ft.delete(o),o.includes("-")?e.removeProperty(o):e[o]=null);for(let o in t){let s=t[o];if(s!=null){this.ft.add(o);let r=typeof s=="string"&&s.endsWith(Qs);o.includes("-")||r?e.setProperty(o,r?s.slice(0,-11):s,r?Jo:""):e[o]=s}}return C}});var Gs=300,nt=["failed","in_doubt","expired","rejected","bad_key","conflict","undeliverable"],Ys={done:"success",resolved:"success",sent:"info",running:"info",waiting:"info",in_doubt:"warning",unavailable:"warning",ignored:"warning",failed:"error",expired:"error",rejected:"error",bad_key:"error",conflict:"error",undeliverable:"error"};function he(n){return Ys[n]??"neutral"}function me({word:n},t){return R(n("outcome",t),he(t))}function le({word:n},{error:t,obstacle:e}){return e?`${n("obstacle",e)} ${t}`.trim():t}function rt({t:n},t){let o=t.place.split("/").filter(s=>/^\d+$/.test(s)).map(s=>Number(s)+1).join(".");return o?n("step.at",{action:t.action,place:o}):t.action}function it(n){let t=n.filter(([,e])=>e);return c`<dl>
    ${t.map(([e,o])=>c`<dt>${e}</dt>
          <dd>${o}</dd>`)}
  </dl>`}function at({t:n},t,e,o){let s=i=>c`<td>${K(i,Gs)}</td>`,r=([i,a],l)=>{let d=e.map(f=>a(f)??"–");if(d.every(f=>f==="–"))return p;let h=l>0&&new Set(d).size>1,u=c`<span role="img" aria-label=${n("differs")}>≠</span>`;return c`<tr class=${h?"differs":""}>
      <th scope="row">${i} ${h?u:p}</th>
      ${d.map(s)}
    </tr>`};return c`<table>
    <thead>
      <tr>
        <td></td>
        ${t.map(i=>c`<th scope="col">${i}</th>`)}
      </tr>
    </thead>
    <tbody>
      ${o.map(r)}
    </tbody>
  </table>`}function fe(n,t){let e=_o(t);return e&&c`<a href=${e} rel="external">${n}</a>`}function lt({t:n},t){return c`<a href=${tt(t)}>${n(`open.${W(t.entity_id)}`)}</a>`}function es(n){let t={done:0,failed:0,other:0};for(let[e,o]of n.flatMap(s=>Object.entries(s??{}))){let s=he(e);s==="success"?t.done+=o:s==="error"||s==="warning"?t.failed+=o:t.other+=o}return t}function ts({t:n},{done:t,failed:e,other:o}){return k(t>0&&n("tally.done",{count:t}),e>0&&n("tally.failed",{count:e}),o>0&&n("tally.other",{count:o}))||n("tally.none")}function Ne(n,{counts:t}){return ts(n,es(Object.values(t)))}function ct(n,t,e){let o=e.map(a=>({day:a,...es([t.counts[a]])})),s=Math.max(...o.map(a=>a.done+a.failed+a.other)),r=(a,l)=>l>0?c`<i class=${a} style=${Xo({height:`${100*l/s}%`})}></i>`:void 0,i=`${n.t("last_30_days")}: ${Ne(n,t)}`;return c`<div class="chart" role="img" aria-label=${i}>
    ${o.map(a=>c`<span title="${n.day(a.day)}: ${ts(n,a)}">
          ${r("error",a.failed)}${r("neutral",a.other)}${r("success",a.done)}
        </span>`)}
  </div>`}var os=(n,t,e)=>{let o=new Map;for(let s=t;s<=e;s++)o.set(n[s],s);return o},O=Z(class extends F{constructor(n){if(super(n),n.type!==M.CHILD)throw Error("repeat() can only be used in text expressions")}dt(n,t,e){let o;e===void 0?e=t:t!==void 0&&(o=t);let s=[],r=[],i=0;for(let a of n)s[i]=o?o(a,i):i,r[i]=e(a,i),i++;return{values:r,keys:s}}render(n,t,e){return this.dt(n,t,e).values}update(n,[t,e,o]){let s=wo(n),{values:r,keys:i}=this.dt(t,e,o);if(!Array.isArray(s))return this.ut=i,r;let a=this.ut??=[],l=[],d,h,u=0,f=s.length-1,m=0,y=r.length-1;for(;u<=f&&m<=y;)if(s[u]===null)u++;else if(s[f]===null)f--;else if(a[u]===i[m])l[m]=J(s[u],r[m]),u++,m++;else if(a[f]===i[y])l[y]=J(s[f],r[y]),f--,y--;else if(a[u]===i[y])l[y]=J(s[u],r[y]),de(n,l[y+1],s[u]),u++,y--;else if(a[f]===i[m])l[m]=J(s[f],r[m]),de(n,s[u],s[f]),f--,m++;else if(d===void 0&&(d=os(i,m,y),h=os(a,u,f)),d.has(a[u]))if(d.has(a[f])){let g=h.get(i[m]),v=g!==void 0?s[g]:null;if(v===null){let x=de(n,s[u]);J(x,r[m]),l[m]=x}else l[m]=J(v,r[m]),de(n,s[u],v),s[g]=null;m++}else Xe(s[f]),f--;else Xe(s[u]),u++;for(;m<=y;){let g=de(n,l[y+1]);J(g,r[m]),l[m++]=g}for(;u<=f;){let g=s[u++];g!==null&&Xe(g)}return this.ut=i,pe(n,l),C}});var w=class{constructor(t,e,o={}){this.page=t;this.load=e;this.options=o;this.stale=!1;t.addController(this)}hostUpdate(){let{app:t}=this.page,e=this.options.costly?t.locale:t;this.loadedFor!==e&&(this.loadedFor=e,this.refresh())}hostDisconnected(){clearTimeout(this.timer)}refresh(){return this.stale=!0,this.page.isConnected&&(this.loading??=this.loadUntilFresh()),this.loading??Promise.resolve()}async loadUntilFresh(){for(clearTimeout(this.timer);this.takeStale();)await this.loadOnce();this.loading=void 0;let t=this.value&&this.options.again?.(this.value);t&&this.page.isConnected&&(this.timer=setTimeout(()=>{this.refresh()},t*1e3))}takeStale(){let t=this.stale&&this.page.isConnected;return this.stale=!1,t}async loadOnce(){let{route:t,api:e}=this.page.app;try{let o=await this.load();if(t!==this.page.app.route&&!this.options.costly)return;this.value=o,this.error=void 0}catch(o){this.error=await e.explain(o)}this.page.requestUpdate(),await this.page.updateComplete,this.options.costly||this.page.dispatchEvent(new Event("page-loaded",{bubbles:!0}))}};var ge=class{constructor(t,e){this.page=t;this.onChange=e;let o=()=>{let{api:s,locale:r,route:i}=t.app;return s.ask("findings",{entity_id:i.id,language:r.language})};this.query=new w(t,o,{again:()=>10})}report(){let t=()=>{this.done=void 0,this.page.requestUpdate()},e=N("close",this.page.app.locale.t("dismiss"),t),o=this.done&&$("success",this.done,e);return c`<div class="reports" role="status" tabindex="-1">${o}</div>`}view({findings:t},e){return O(t,o=>o.id,o=>this.finding(o,e))}dismissed({dismissed:t}){let{t:e}=this.page.app.locale,o=s=>{let{name:r,title:i,summary:a}=s,l=e("finding.bring_back"),d=()=>this.dismiss(s,!1);return c`<li class="inline wrapping">
        ${S(k(r,i),a)}
        ${this.page.action(l,d,"",`${l}: ${k(r,i)}`)}
      </li>`};return t.length?c`<details>
      <summary>${e("finding.dismissed",{count:t.length})}</summary>
      <ol class="planned">
        ${O(t,s=>s.id,o)}
      </ol>
    </details>`:p}finding(t,e){let{locale:o}=this.page.app,{t:s,time:r}=o,{entity_id:i,name:a,title:l,count:d,evidence:h}=t,u=c`<a href=${B("automations",i)}>${a}</a>: `,f=s("finding.times",{count:d,time:r(t.last_seen)}),m=c`<details>
      <summary>${s("finding.evidence",{count:h.length})}</summary>
      ${Zs(o,h)}
    </details>`,y=()=>{this.page.perform(()=>this.dismiss(t,!0))},g=N("close",s("finding.dismiss",{name:a,title:l}),y),v=c`<p><b>${e?u:p}${l}</b><br /><small>${f}</small></p>
      <p>${t.summary}</p>
      <p>${s(t.label_helps?"finding.helps":"finding.no_help")} ${t.cure}</p>
      ${h.length?m:p} ${this.button(t)}`;return c`<article aria-label=${k(a,l)}>
      ${$(t.severity,v,t.action==="dismiss"?p:g)}
    </article>`}button(t){let e=this.page.app.locale.t(`finding.do.${t.action}`);switch(t.action){case"edit":return c`<a class="loud button" href=${tt(t)}>${e}</a>`;case"cancel":return this.page.action(e,()=>this.cancel(t),"loud");case"dismiss":return this.page.action(e,()=>this.dismiss(t,!0),"filled");case"protect":case"apply_setting":return this.page.action(e,()=>this.cure(t),"loud")}}async cure({name:t,protect:e}){if(!e)return;let{api:o,locale:s}=this.page.app,{entity_id:r,...i}=e;await this.change(o.changeSettings(r,i),s.t("finding.cured",{name:t}))}async cancel({id:t,name:e}){let{api:o,locale:s}=this.page.app,{t:r}=s;if(!await this.page.confirm({title:r("finding.cancel.title"),about:e,text:r("finding.cancel.text"),yes:r("finding.cancel.yes"),danger:!0}))return;let a=o.ask("cancel_stuck_run",{finding_id:t});await this.change(a,r("finding.cancelled",{name:e}))}dismiss({id:t,comes_back:e},o){let{api:s,locale:r}=this.page.app,i=o?`${r.t("finding.gone")} ${e}`:r.t("finding.back");return this.change(s.ask("dismiss_finding",{finding_id:t,dismissed:o}),i)}async change(t,e){this.done=void 0;try{await t,this.done=e}finally{await Promise.all([this.query.refresh(),this.onChange?.()])}}};function Zs(n,t){let{t:e,exactTime:o}=n,s=t.map((r,i)=>{let a=e("run",{number:i+1});return fe(a,r)??a});return at(n,s,t,[[e("time"),r=>r.time&&o(r.time)],[e("automation"),r=>r.entity_id],[e("trigger"),r=>r.trigger_platform],[e("trigger_id"),r=>r.trigger_id],[e("context"),r=>r.context_id],[e("data"),({data:r})=>r==null||typeof r=="string"?r:JSON.stringify(r)],[e("mode"),r=>r.mode],[e("instance"),r=>r.instance]])}var Js=/^(?:(.*?) )?→ (.*?)(?: for (\d.*))?$/;function ye({api:n,locale:t},e,o){let[s="",...r]=e.split(": "),i=o[s]??t.word("started",s),a=r.join(": "),[,l,d,h]=Js.exec(a)??[];if(!d)return a?`${i}: ${t.word("moment",a)}`:i;let u=[l&&n.stateText(s,l),"→",n.stateText(s,d)],f=`${i}: ${u.filter(Boolean).join(" ")}`;return h?t.t("trigger.for",{change:f,duration:h}):f}function Ie(n,t){return n.map(e=>t[e]??e).join(", ")}function dt({locale:n},t,e){if(t.alias)return t.alias;let o=n.word("step_name",t.name.toLowerCase());return o===t.name.toLowerCase()?(e?.(t.action)??"")||t.name:o}function pt({locale:n},{why:t,until:e}){let{t:o,word:s,time:r}=n,i=e&&o("stopped.until",{time:r(e)});return[s("stopped",t),i].filter(Boolean).join(" ")}function ut({locale:n},t,e){let{t:o,word:s,time:r}=n,{waits_for:i,targets:a,due_at:l,deadline:d}=t,h=i?s("waits_for",i):o("outcome.running"),u=i==="entity"&&Ie(a,e),f=k(l&&o("waiting.due",{time:r(l)}),d&&o("waiting.deadline",{time:r(d)}));return[u?`${h}: ${u}`:h,f]}function ht({key:n,key_given:t}){return t?ue(n):void 0}var Xs={hour:3600,minute:60,second:1};function en({language:n},t){let e=Object.entries(Xs).find(([,r])=>t&&t%r===0),[o,s]=e??["second",1];return(t/s).toLocaleString(n,{style:"unit",unit:o,unitDisplay:"long"})}function tn(n,t,e){let{t:o}=n,[s,r]=t.limits.map(l=>en(n,l));if(!t.is_retried)return o("preview.not_retried");if(!s)return o("preview.endless");let i=e?o("preview.retries",{count:e}):o("preview.retried"),a=r?o("preview.range",{time:s,longest:r}):o("preview.late",{time:s});return`${i} ${a}`}function on(n,t,e){let{t:o}=n,s=t.is_urgent?"urgent":t.may_be_urgent?"maybe_urgent":void 0;return[!t.leaves_letter&&o("preview.goes_on"),tn(n,t,e),t.if_unsure!=="noted"&&o(`preview.${t.if_unsure}`),t.is_watched&&o("preview.watched"),s&&o(`preview.${s}`),t.is_open&&o("preview.open")].filter(Boolean).join(" ")}function ss(n,t,e){let{locale:o}=n,{t:s}=o,r=i=>{let a=dt(n,i,e)||s("step"),l=i.role==="call"?on(o,i,t.retries):s(`preview.${i.role}`);return c`<li style="--depth: ${Math.min(i.depth,3)}">
      <p><b>${k(a,Ie(i.targets,t.names))}</b></p>
      <p>${l}</p>
    </li>`};return t.steps.length?c`<ol class="planned">
      ${t.steps.map(r)}
    </ol>
    ${t.has_more?c`<p>${s("preview.more")}</p>`:p}
    <small>${s("preview.wanted")}</small>`:c`<p>${s("preview.no_steps")}</p>`}function ns({locale:n},t,e){let{t:o,word:s,time:r}=n,i=e.filter(d=>d.duplicate).length,a=d=>{let h=s("started",d.trigger_platform??"manual"),u=d.why&&s("stopped",d.why),f=d.duplicate?"yes":d.duplicate===null?"unknown":"no";return c`<li class="inline wrapping">
      ${S(r(d.time),u??h)}
      ${R(o(`preview.duplicate.${f}`),d.duplicate?"warning":"neutral")}
      ${fe(o("open.trace"),{...t,run_id:d.run_id})}
    </li>`};if(!e.length)return c`<p>${o("preview.no_runs")}</p>`;let l=i?o("preview.duplicates",{count:i,total:e.length}):o("preview.no_duplicates",{count:e.length});return c`<details>
    <summary>${l}</summary>
    <ol class="planned">
      ${e.map(a)}
    </ol>
  </details>`}function be({labelled:n,claims:t,by_trigger:e}){return n||t||e}function qe({t:n},t){let{claims:e,by_trigger:o,item_id:s}=t;return e?n("protected.by_steps"):o?n("protected.by_trigger"):s?void 0:n("protected.no_id")}var ve=class{constructor(t,e){this.page=t;this.reload=e;this.pressed=new Map}isOn({entity_id:t,labelled:e}){return this.pressed.get(t)?.on??e}async turn(t,e){let o=t.map(r=>r.entity_id),s={on:e};for(let r of o)this.pressed.set(r,s);this.page.requestUpdate(),await this.page.attempt(async()=>{await this.page.app.api.ask("label",{entity_ids:o,on:e}),await this.reload()});for(let r of o)this.pressed.get(r)===s&&this.pressed.delete(r);this.page.requestUpdate()}view(t){let{title:e,claims:o,by_trigger:s,item_id:r}=t;if(o||s)return j("shield-check","success");let i=this.page.app.locale.t("protect.named",{title:e}),a=this.isOn(t);return st(i,a,()=>{this.turn([t],!a)},!r)}};async function rs(n,t,e){return await De(n,t,e)==="yes"}function De(n,{t},e){let o=document.createElement("dialog");o.setAttribute("role","alertdialog"),o.setAttribute("aria-labelledby","question"),o.setAttribute("aria-describedby","explanation");let s=e.danger?"loud danger":"loud";return Je(c`
      <h2 id="question">${e.title}</h2>
      <div id="explanation">
        <p class="about">${e.about}</p>
        ${e.text&&c`<p>${e.text}</p>`}
        ${e.warning&&$("warning",e.warning)}
      </div>
      <div class="buttons">
        ${z(e.no??t("cancel"),()=>o.close())}
        ${e.other&&z(e.other,()=>o.close("other"),{look:"filled"})}
        ${z(e.yes,()=>o.close("yes"),{look:s})}
      </div>
    `,o),n.append(o),o.showModal(),o.querySelector("button")?.focus(),new Promise(r=>{o.addEventListener("close",()=>{o.remove(),r(o.returnValue)})})}var mt=L`
  :host {
    display: block;
    --accent: var(--ha-color-on-primary-normal, var(--primary-color));
    --faint: color-mix(in srgb, var(--primary-text-color) 6%, transparent);
  }
  * { box-sizing: border-box; }
  h1, h2, p, ul, ol, dl, dd, pre { margin: 0; padding: 0; }
  ul, ol { list-style: none; }
  small, .hint, dt, th, time { color: var(--secondary-text-color); }
  small, .hint, time { font-size: var(--ha-font-size-s, 12px); font-weight: normal; }
  b, th, .about { font-weight: var(--ha-font-weight-medium, 500); }
  a { color: var(--accent); }
  ha-icon { display: flex; flex: none; color: var(--tone, inherit); }
  :focus-visible { outline: 2px solid var(--primary-color); outline-offset: 2px; }

  .success { --tone: var(--success-color); }
  .info { --tone: var(--info-color); }
  .warning { --tone: var(--warning-color); }
  .error { --tone: var(--error-color); }
  .neutral { --tone: var(--secondary-text-color); }

  button {
    min-height: 40px;
    padding: 4px 16px;
    border: 0;
    border-radius: 20px;
    background: none;
    color: var(--accent);
    font: inherit;
    font-weight: var(--ha-font-weight-medium, 500);
    cursor: pointer;
  }
  .round {
    display: flex;
    flex: none;
    padding: 8px;
    border-radius: 50%;
    color: var(--secondary-text-color);
  }
  [aria-disabled="true"] { opacity: 0.4; cursor: default; }
  @media (hover: hover) {
    :is(button[aria-disabled="false"], a[href]:is(.row, .round, .count)):hover {
      box-shadow: inset 0 0 0 100vmax var(--faint);
    }
  }

  .row {
    display: flex;
    gap: 4px 12px;
    align-items: center;
    min-height: 56px;
    padding: 8px 16px;
    color: inherit;
    text-decoration: none;
    outline-offset: -2px;
  }
  .lines { display: grid; flex: 1; min-width: 0; }
  .lines > * { overflow-wrap: anywhere; }
  .row .lines > * {
    display: -webkit-box;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 2;
    overflow: hidden;
  }

  .alert {
    display: flex;
    gap: 12px;
    align-items: flex-start;
    padding: 12px;
    border-radius: 8px;
    background: color-mix(in srgb, var(--tone) 12%, var(--card-background-color));
    overflow-wrap: anywhere;
  }
  .alert > div { display: grid; flex: 1; gap: 8px; align-self: center; min-width: 0; }
  .alert > div > button { justify-self: start; }
  .alert > .round { margin: -8px; --tone: currentColor; }
`;var is=L`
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
`;var b=class extends H{constructor(){super(...arguments);this.busy=!1}static{this.styles=[mt,is]}render(){let e=()=>this.error=void 0,o=N("close",this.app.locale.t("dismiss"),e);return c`
      ${this.content()}
      <div class="toast" role="alert">${this.error&&$("error",this.error,o)}</div>
    `}update(e){let o=this.shadowRoot?.activeElement;if(super.update(e),!o||o.isConnected)return;(this.renderRoot.querySelector(".reports")??this.closest("main"))?.focus({preventScroll:!0})}async perform(e){this.busy||(this.busy=!0,await this.attempt(e),this.busy=!1)}async attempt(e){this.error=void 0;try{await e()}catch(o){this.error=await this.app.api.explain(o)}}confirm(e){return rs(this.renderRoot,this.app.locale,e)}action(e,o,s="",r){return z(e,()=>{this.perform(o)},{look:s,name:r,off:this.busy})}loaded(e,o){return e.error?$("error",e.error):e.value===void 0?p:o(e.value)}};A([D({attribute:!1})],b.prototype,"app",2),A([P()],b.prototype,"busy",2),A([P()],b.prototype,"error",2);var as=6;function ls({id:n},...t){return c`<li><a class="row" href=${B("history",n)}>${t}</a></li>`}function Lt(n,t,e,o=!0){let{locale:s}=n,{t:r,time:i}=s,{attempts:a,duplicates:l,waiting:d}=t,h=t.trigger?ye(n,t.trigger,e):void 0,u=S(o?t.title:h??r("arrived"),i(t.at),o&&h,ht(t),d?.waits_for&&k(...ut(n,{...d,deadline:null},e)),a>1&&r("attempts.count",{count:a}),l>0&&r("duplicates.count",{count:l}),t.error);return ls(t,u," ",me(s,t.outcome))}function sn(n,t,e,o){let{t:s,time:r}=n.locale,i=e.trigger?ye(n,e.trigger,o):s("arrived"),a=S(i,r(e.at),pt(n,e));return ls(t,c`<span class="lines whole">${a}</span>`," ",R(s("stopped"),"neutral"))}var ft=class extends b{constructor(){super(...arguments);this.scope="";this.runs=new w(this,()=>this.load(),{again:()=>10})}static{this.styles=[...b.styles,L`
      :host {
        display: contents;
      }
    `]}load(){let{api:e}=this.app,o={scope:this.scope,offset:0,limit:as};return Promise.all([e.ask("history",o),e.ask("history",{...o,duplicates:!0})])}render(){return c`${this.content()}`}content(){return this.loaded(this.runs,([e,o])=>this.list(e,o))}list(e,o){let{app:s}=this,r=e.items.map(i=>({at:i.at,row:Lt(s,i,e.names,!1)}));for(let i of o.items){let a=i.last_duplicate;a&&r.push({at:a.at,row:sn(s,i,a,o.names)})}return r.sort((i,a)=>Date.parse(a.at)-Date.parse(i.at)),r.length?c`<section class="box" aria-labelledby="recent">
      <div class="head"><h2 id="recent">${s.locale.t("history.recent")}</h2></div>
      <ul>
        ${r.slice(0,as).map(i=>i.row)}
      </ul>
    </section>`:p}};A([D({attribute:!1})],ft.prototype,"scope",2);_("run-once-recent-runs",ft);function cs(n,t){return c`<run-once-recent-runs .app=${n} .scope=${t}></run-once-recent-runs>`}var Ue=Z(class extends F{constructor(n){if(super(n),n.type!==M.PROPERTY&&n.type!==M.ATTRIBUTE&&n.type!==M.BOOLEAN_ATTRIBUTE)throw Error("The `live` directive is not allowed on child or event bindings");if(!bo(n))throw Error("`live` bindings can only contain a single expression")}render(n){return n}update(n,[t]){if(t===C||t===p)return t;let e=n.element,o=n.name;if(n.type===M.PROPERTY){if(t===e[o])return C}else if(n.type===M.BOOLEAN_ATTRIBUTE){if(!!t===e.hasAttribute(o))return C}else if(n.type===M.ATTRIBUTE&&e.getAttribute(o)===t+"")return C;return pe(n),t}});var nn=1e12,Nt={seconds:1,minutes:60,hours:3600,days:86400},rn=["hour","day","week","month"],It={cooldown:"minutes",period:"period",window:"seconds",fallback:"script",ignore_dropouts:"flag"},qt={duplicates:{key:"key",ttl:"hours"},recovery:{retries:"count",give_up_after:"minutes",verify_timeout:"seconds",breaker:"name",safe_to_repeat:"flag"},timing:{min_interval:"seconds",catch_up:"minutes",expect_every:"hours",in_order:"flag"}};function ds(n,t){if(!(n in Nt))return{text:Array.isArray(t)?t.join(`
`):String(t===!1?"":t??"")};if(typeof t!="number")return{text:"",unit:n};if(t===nn)return{text:"",unit:"forever"};let e=Object.entries(Nt).findLast(([,r])=>t&&t%r===0),[o,s]=e??["seconds",1];return{text:String(t/s),unit:o}}function gt({text:n,unit:t}){let e=n.trim();return t==="forever"||t&&/[^a-z]$/i.test(e)?`${e} ${t}`.trim():e}function ps(n,t){return n.map(([e,o])=>c`<option value=${e} .selected=${Ue(e===t)}>${o}</option>`)}function an({t:n,compare:t},{kind:e,typed:o,scripts:s}){if(e==="period")return[["",n("period.none")],...rn.map(i=>[i,n(`period.${i}`)])];let r=o.text?{[o.text]:o.text,...s}:s;return[["",n("script.none")],...Object.entries(r).sort(([,i],[,a])=>t(i,a))]}function us(n,t){let{name:e,kind:o,typed:s,invalid:r,change:i}=t,a=`${e}-notes`,l=({target:d})=>i({...s,text:d.value});switch(o){case"key":return c`<textarea
        id=${e}
        class="code"
        rows="2"
        spellcheck="false"
        autocapitalize="off"
        aria-describedby=${a}
        aria-invalid=${r}
        .value=${Ue(s.text)}
        @input=${l}
      ></textarea>`;case"period":case"script":return c`<select
        id=${e}
        aria-describedby=${a}
        aria-invalid=${r}
        @change=${l}
      >
        ${ps(an(n,t),s.text)}
      </select>`;case"flag":{let d=({target:h})=>i({text:h.checked?"true":""});return c`<input
        id=${e}
        type="checkbox"
        aria-describedby=${a}
        aria-invalid=${r}
        .checked=${Ue(!!s.text)}
        @change=${d}
      />`}default:return c`<div class="inline">
        <input
          id=${e}
          inputmode=${o==="name"?"text":"decimal"}
          autocomplete="off"
          aria-describedby=${a}
          aria-invalid=${r}
          .value=${Ue(s.text)}
          @input=${l}
        />
        ${s.unit&&ln(n,t)}
      </div>`}}function ln({t:n,word:t},{name:e,typed:o,change:s}){let i=[...Object.keys(Nt),...e==="ttl"?["forever"]:[]].map(l=>[l,t("unit",l)]),a=({target:l})=>s({...o,unit:l.value});return c`<select name="${e}-unit" aria-label=${n("unit")} @change=${a}>
    ${ps(i,o.unit)}
  </select>`}var cn=600,Dt=Object.values(qt).flatMap(n=>Object.entries(n)),dn={...It,...Object.fromEntries(Dt)},X=class extends b{constructor(){super(...arguments);this.draft={};this.advanced=!1;this.form=new w(this,async()=>{let{api:e}=this.app,[o,s,r]=await Promise.all([e.ask("settings",{entity_id:this.automation.entity_id,changes:this.changes()}),e.texts("services"),e.texts("exceptions")]);return{...o,labels:s,exceptions:r}})}get draftName(){return`run-once-draft:${this.automation.entity_id}`}connectedCallback(){super.connectedCallback(),this.draft=JSON.parse(sessionStorage.getItem(this.draftName)??"{}"),this.advanced=Dt.some(([e])=>this.isFilled(e))}stored(e){return ds(dn[e]??"name",this.automation.settings[e])}isFilled(e){return e in this.draft||e in this.automation.settings}changes(){let e=Object.entries(this.draft).map(([o,s])=>[o,gt(s)]).filter(([o,s])=>s!==gt(this.stored(o)));return Object.fromEntries(e)}setDraft(e){this.draft=e,this.result=void 0,sessionStorage.setItem(this.draftName,JSON.stringify(e)),clearTimeout(this.typing),this.typing=setTimeout(()=>{this.form.refresh()},cn)}async save(){let{draft:e,automation:o}=this,s={entity_id:o.entity_id,changes:this.changes(),save:!0},r=Object.keys((await this.app.api.ask("settings",s)).errors);if(!r.length){await this.reload();let i=Object.entries(this.draft).filter(([a,l])=>l!==e[a]);this.setDraft(Object.fromEntries(i))}await this.form.refresh(),this.result=r.length?"refused":"saved",this.advanced||=Dt.some(([i])=>r.includes(i)),await this.updateComplete,this.renderRoot.querySelector("[aria-invalid=true]")?.focus()}content(){return this.loaded(this.form,e=>this.formView(e))}formView(e){let{t:o}=this.app.locale,s=d=>{d.preventDefault(),this.perform(()=>this.save())},r=({target:d})=>this.advanced=d.open,i=Object.keys(this.changes()).length>0,a=this.result??(i?"unsaved":void 0),l=Object.entries(qt).map(([d,h])=>c`<fieldset>
          <legend>${e.labels(`protect.sections.${d}.name`)}</legend>
          ${this.fields(e,h)}
        </fieldset>`);return c`<form class="box padded" aria-labelledby="settings" @submit=${s}>
      <h2 id="settings">${S(o("settings"),o("settings.hint"))}</h2>
      <fieldset>${this.fields(e,It)}</fieldset>
      <details class="advanced" .open=${this.advanced} @toggle=${r}>
        <summary>${o("settings.advanced")}</summary>
        ${l}
      </details>
      <div class="buttons">
        <button class="loud" aria-disabled=${this.busy}>
          ${o(this.automation.labelled?"save":"save_and_protect")}
        </button>
        ${z(o("settings.undo"),()=>this.setDraft({}),{off:!i})}
        <span role="status">${a&&o(`settings.${a}`)}</span>
      </div>
    </form>`}fields(e,o){return Object.entries(o).map(([s,r])=>e.unused.includes(s)&&!this.isFilled(s)?p:this.field(e,s,r))}field(e,o,s){let r=e.errors[o],i=us(this.app.locale,{name:o,kind:s,typed:this.draft[o]??this.stored(o),invalid:!!r,scripts:e.scripts,change:l=>this.setDraft({...this.draft,[o]:l})}),a=c`<small>${e.labels(`protect.fields.${o}.description`)}</small>`;return c`<div class="field ${s==="flag"?s:""}">
      <label for=${o}>${e.labels(`protect.fields.${o}.name`)}</label>
      ${i}
      <div id="${o}-notes" class="notes" aria-live="polite">
        ${r&&c`<p class="error">${hs(e,r)}</p>`}
        ${s==="key"?this.keyNotes(e):a}
      </div>
    </div>`}keyNotes(e){let{t:o}=this.app.locale,s=e.key_example&&o("key.example",{example:e.key_example}),r=gt(this.draft.key??this.stored("key"));return c`${r&&!e.errors.key?this.keyResult(e):p}
      <small>${o("key.hint")}</small> ${s&&c`<small>${s}</small>`}`}keyResult(e){let{t:o,time:s}=this.app.locale,r=e.key_trial;if(e.key_is_fixed)return c`<p class="warning">${o("key.fixed")}</p>`;if(!r)return c`<p class="neutral">${o("key.untried")}</p>`;let i=s(r.at),a=K(jt(r.value)??"",200);return r.error?c`<p class="warning">${o("key.failed",{at:i})} ${hs(e,r.error)}</p>`:c`<p class="success">${o("key.result",{at:i,value:a})}</p>`}};A([D({attribute:!1})],X.prototype,"automation",2),A([D({attribute:!1})],X.prototype,"reload",2),A([P()],X.prototype,"draft",2),A([P()],X.prototype,"result",2),A([P()],X.prototype,"advanced",2);function hs({labels:n,exceptions:t},e){let o={...e.translation_placeholders};for(let s of["field","other"]){let r=o[s];r&&(o[s]=`“${n(`protect.fields.${r}.name`)||r}”`)}return t(`${e.translation_key??""}.message`,o)||(e.message??"")}_("run-once-settings",X);var Ut=class extends b{constructor(){super(...arguments);this.automation=new w(this,()=>this.app.api.ask("automations",{entity_id:this.app.route.id}),{again:()=>30});this.findings=new ge(this,()=>this.refresh());this.preview=new w(this,()=>this.loadPreview(),{again:()=>30});this.actionNames=new w(this,()=>this.app.api.actionNames(),{costly:!0});this.refresh=async()=>{let e=[this.automation,this.findings.query,this.preview];await Promise.all(e.map(o=>o.refresh()))};this.switches=new ve(this,this.refresh)}async loadPreview(){let{api:e,route:o}=this.app,s={entity_id:o.id??""},r=W(s.entity_id)==="script",[i,a]=await Promise.all([e.ask("preview_steps",s),r?void 0:e.ask("preview_duplicates",s)]);return{...i,...a}}content(){return this.loaded(this.automation,({items:[e],days:o})=>e?[this.findings.report(),this.overview(e,o),this.loaded(this.findings.query,s=>[this.findings.view(s,!1),this.findings.dismissed(s)]),cs(this.app,e.scope),this.loaded(this.preview,s=>this.outlook(e,s)),this.settings(e)]:E("robot-off-outline",this.app.locale.t("automation.gone")))}overview(e,o){let{locale:s,status:r}=this.app,{t:i,day:a}=s,{title:l,scope:d,obstacle:h}=e,u=this.switches.isOn(e),f=qe(s,e)??i(u?h?"protected.later":"protected":"protected.not"),m=r.scopes?.find(v=>v.scope===d)?.letters,y=T("letters",{scope:d}),g=c`<div class="month">
      <p>${i("last_30_days")}: ${Ne(s,e)}</p>
      ${ct(s,e,o)}
      <p class="axis hint"><span>${a(o[0]??"")}</span> <span>${i("today")}</span></p>
    </div>`;return c`<section class="box padded">
      <div class="head">
        <h2>${S(l,f)}</h2>
        ${this.switches.view(e)}
      </div>
      ${h&&$(h==="off"?"warning":"error",i(`cannot_run.${h}.text`))}
      ${Object.keys(e.counts).length?g:p}
      <p class="links">
        ${m?c`<a href=${y}>${i("letters.count",{count:m})}</a>`:p}
        <a href=${T("history",{scope:d})}>${i("open.history")}</a>
        ${lt(s,e)}
      </p>
    </section>`}outlook(e,o){let{app:s}=this,{t:r}=s.locale,{claims:i,item_id:a,obstacle:l}=e;if(!a||l==="invalid")return p;let d=[ss(s,o,this.actionNames.value),o.runs&&ns(s,e,o.runs)];return c`<section class="box padded" aria-labelledby="preview">
      <h2 id="preview">${r(be(e)?"preview.title.on":"preview.title")}</h2>
      ${i?c`<p>${r("preview.claims")}</p>`:d}
    </section>`}settings(e){return e.claims||!e.item_id?p:c`<run-once-settings
      .app=${this.app}
      .automation=${e}
      .reload=${this.refresh}
    ></run-once-settings>`}};_("run-once-automation",Ut);var I=20,pn=250,ms;function we({route:n},t){function e({target:o}){clearTimeout(ms),ms=setTimeout(()=>{o.isConnected&&je(Oe(),{q:o.value})},pn)}return c`<label class="search">
    ${j("magnify")}
    <input
      type="search"
      maxlength="255"
      aria-label=${t}
      placeholder=${t}
      .value=${n.params.q??""}
      @input=${e}
    />
  </label>`}function $e({route:n},t,e,o){let s=n.params[t]??"",i=o.some(([l])=>l===s)?o:[...o,[s,s]];return c`<select aria-label=${e} @change=${({target:l})=>je(n,{[t]:l.value})}>
    ${i.map(([l,d])=>c`<option value=${l} .selected=${l===s}>${d}</option>`)}
  </select>`}function yt(n,t){let{t:e,compare:o}=n.locale,s=t.map(r=>[r.scope,r.title]);return s.sort(([,r],[,i])=>o(r,i)),$e(n,"scope",e("automation"),[["",e("scope.all")],...s])}function Mt({route:n},t,e){function o({target:s}){s.validity.valid&&je(n,{[t]:s.value})}return c`<label class="inline date">
    <small>${e}</small>
    <input
      type="date"
      min="2000-01-01"
      max="2999-12-31"
      .value=${n.params[t]??""}
      @change=${o}
    />
  </label>`}function fs(n,t){return n>1?{page:String(n),as_of:t?.toString()}:{}}function V({route:n,locale:t},e,o,s=I){let r=U(n,s);if(e<=s&&!r)return p;let[i,a]=[r/s+1,Math.max(Math.ceil(e/s),1)];i>a&&queueMicrotask(()=>je(n,fs(a,o)));let l=(f,m,y)=>{let g=T(n.tab,{...n.params,page:"",as_of:"",...fs(y,o)}),v=y===i||y<1||y>a;return c`<a
      class="round"
      role="link"
      tabindex="0"
      href=${Le(v?void 0:g)}
      aria-disabled=${v}
      aria-label=${m}
      title=${m}
      >${j(f)}</a
    >`},{t:d}=t,[h,u]=[Math.min(r+1,e),Math.min(r+s,e)];return c`<div class="pager">
    <small>${d("page.range",{from:h,to:u,total:e})}</small>
    ${l("page-first",d("page.first"),1)} ${l("chevron-left",d("page.previous"),i-1)}
    ${l("chevron-right",d("page.next"),i+1)} ${l("page-last",d("page.last"),a)}
  </div>`}var zt=50,Ht=class extends b{constructor(){super(...arguments);this.automations=new w(this,()=>this.app.api.ask("automations",{}),{again:()=>30});this.found=new w(this,()=>this.app.api.ask("findings",{language:this.app.locale.language}),{costly:!0});this.switches=new ve(this,()=>this.automations.refresh())}content(){return this.loaded(this.automations,({items:e,days:o})=>this.list(e,o))}list(e,o){let{locale:s,route:r}=this.app,{t:i,compare:a}=s;if(!e.length)return E("robot-outline",i("automations.none"),i("automations.create"));let l=this.onTop??=new Set(e.filter(be).map(g=>g.entity_id)),d=g=>+!l.has(g.entity_id),h=(r.params.q??"").trim().toLowerCase(),u=e.filter(g=>`${g.title} ${g.entity_id}`.toLowerCase().includes(h)).sort((g,v)=>d(g)-d(v)||a(g.title,v.title)),f=U(r,zt),m=c`<p class="about">${i("start.title")}</p>
      <p>${i("start.text")}</p>`,y=O(u.slice(f,f+zt),g=>g.entity_id,g=>this.row(g,o));return c`
      ${l.size?p:$("info",m)}
      <div class="filters">${we(this.app,i("search.name"))}</div>
      ${u.length?c`<ul class="box">
              ${this.selectAll(u)} ${y}
            </ul>`:E("filter-outline",i("no_match"))}
      ${V(this.app,u.length,void 0,zt)}
    `}selectAll(e){let{locale:o}=this.app,{t:s}=o,r=e.filter(h=>!qe(o,h));if(r.length<2)return p;let i=r.every(h=>this.switches.isOn(h)),a=r.filter(h=>this.switches.isOn(h)===i),l=i?"all.off":"all.on",d=async()=>{await this.confirm({title:s(`${l}.title`,{count:a.length}),about:K(a.map(u=>u.title).join(", "),200),text:s(`${l}.text`),yes:s(`${l}.yes`),danger:i})&&await this.switches.turn(a,!i)};return c`<li class="with-switch">
      <div class="row">${S(s("all.select"),s("all.count",{count:r.length}))}</div>
      ${st(s("all.select"),i,()=>{d()})}
    </li>`}row(e,o){let{locale:s,status:r}=this.app,{t:i}=s,{entity_id:a,title:l,scope:d,counts:h,claims:u,obstacle:f}=e,m=Object.keys(h).length>0,y=r.scopes?.find(Q=>Q.scope===d)?.letters??0,v=(this.found.value?.findings??[]).find(Q=>Q.entity_id===a),x=be(e)||m?Ne(s,e):void 0,q=S(l,W(a)==="script"&&i("script"),x,!u&&qe(s,e));return c`<li class="with-switch">
      <a class="row wrapping" href=${B("automations",a)}>
        ${q}
        ${f&&R(i(`cannot_run.${f}`),be(e)?"warning":"neutral")}
        ${v?R(v.title,"warning"):p}
        ${y?R(i("letters.count",{count:y}),"error"):p}
        ${m?ct(s,e,o):p}
      </a>
      ${this.switches.view(e)}
    </li>`}};_("run-once-automations",Ht);var un={closed:["electric-switch-closed","success"],open:["electric-switch","error"],half_open:["electric-switch","warning"],paused:["pause","warning"]};function Ft({state:n,paused:t}){return t||n!=="closed"}function gs({t:n,time:t},e){let{title:o,state:s,paused:r,failures:i,next_probe:a}=e,[l,d]=un[r?"paused":s];return[j(l,d),S(o,r&&n("state.paused"),!(r&&s==="closed")&&n(`state.${s}`),i>0&&n("failures",{count:i}),s==="open"&&!r&&a&&n("next_probe",{time:t(a)}))]}var Bt=class extends b{content(){let{status:t,locale:e,route:o}=this.app,{t:s,compare:r}=e;if(!t.breakers.length)return E("electric-switch-closed",s("breakers.none"),s("breakers.none.hint"));let i=t.breakers.toSorted((l,d)=>Number(Ft(d))-Number(Ft(l))||r(l.title,d.title)),a=U(o,I);return c`
      <ul class="box">
        ${O(i.slice(a,a+I),l=>l.name,l=>this.row(l))}
      </ul>
      ${V(this.app,i.length)}
    `}row(t){let{api:e,locale:o}=this.app,{t:s}=o,{name:r,title:i,state:a,paused:l,failures:d}=t,h=(m,y)=>this.action(m,y,"",`${m}: ${i}`),u=()=>e.resetBreaker(r),f=()=>e.ask("pause",{breaker:r,paused:!l});return c`<li class="row wrapping">
      ${gs(o,t)}
      <div class="buttons">
        ${a!=="closed"||d>0?h(s("reset"),u):p}
        ${h(s(l?"resume":"pause"),f)}
      </div>
    </li>`}};_("run-once-breakers",Bt);var hn=["done","running","waiting",...nt,"cancelled","discarded","resolved","replaced","switched_off","timed_out","released"],Wt=class extends b{constructor(){super(...arguments);this.history=new w(this,()=>this.load(),{again:()=>this.app.route.params.q?30:5});this.scopes=new w(this,()=>this.app.api.ask("history/scopes",{}),{costly:!0})}load(){let{api:e,route:o}=this.app,{scope:s,outcome:r,since:i,until:a,q:l,as_of:d}=o.params,h=o.params.duplicates?!0:void 0,u={scope:s,outcome:r,since:i,until:a,search:l,duplicates:h},f={offset:U(o,I),limit:I};return e.ask("history",{...u,...f,as_of:Number(d)||void 0})}content(){let{app:e}=this,{t:o,word:s}=e.locale,r=hn.map(a=>[a,s("outcome",a)]),i=[["",o("duplicates.any")],["yes",o("duplicates.only")]];return c`
      <div class="filters">
        ${we(e,o("search.key"))} ${yt(e,this.scopes.value?.items??[])}
        ${$e(e,"outcome",o("outcome"),[["",o("outcome.all")],...r])}
      </div>
      <div class="filters">
        ${Mt(e,"since",o("history.since"))}
        ${Mt(e,"until",o("history.until"))}
        ${$e(e,"duplicates",o("duplicates"),i)}
      </div>
      ${this.loaded(this.history,a=>this.list(a))}
    `}list({items:e,names:o,total:s,as_of:r}){let{app:i}=this,{t:a}=i.locale,l=Object.keys(i.route.params).length>0;return!s&&!l?E("history",a("history.none"),a("history.none.hint")):s?c`
      <ul class="box">
        ${O(e,d=>d.id,d=>Lt(i,d,o))}
      </ul>
      ${V(i,s,r)}
    `:E("filter-outline",a("no_match"),a("history.limits"))}};_("run-once-history",Wt);var ys="run_once/dead_letter_alert.yaml";function mn(n,t,e){return[`- id: ${n}`,`  alias: ${JSON.stringify(t)}`,"  use_blueprint:",`    path: ${ys}`,"    input:",`      phones: ["${e.id}"]`].join(`
`)}var Me=class extends b{constructor(){super(...arguments);this.found=new w(this,()=>this.ask(),{again:()=>30})}static{this.styles=[...b.styles,L`
      :host {
        display: contents;
      }
      pre {
        white-space: pre;
      }
      select {
        flex: 1 1 180px;
        width: 0;
        max-width: 320px;
      }
    `]}render(){return c`${this.content()}`}content(){let{t:e}=this.app.locale,{result:o}=this;if(o&&"made"in o)return this.success(o.made,o.phone);let s=this.found.value;if(!s||s.alerts.some(i=>i.on))return p;let[r]=s.alerts;return $("warning",c`<p class="about">${e("offer.title")}</p>
        ${r?this.switchOn(r):this.choice(s.phones)} ${this.trouble()}`)}switchOn({name:e,entity_id:o}){let{api:s,locale:r}=this.app,i=()=>s.automation("turn_on",{entity_id:o});return c`<p>${r.t("offer.off",{name:e})}</p>
      ${this.press(r.t("offer.switch_on"),i)}`}choice(e){let{api:o,locale:s}=this.app,{t:r}=s,i=e.find(d=>d.id===this.chosenId)??e.find(d=>d.user_id===o.userId)??e[0];if(!i)return c`<p>${r("offer.no_phone")}</p>
        <p><a href="/config/blueprint/dashboard">${r("offer.blueprints")}</a></p>`;let a=({target:d})=>this.chosenId=d.value,l=d=>e.some(h=>h!==d&&h.name===d.name);return c`<p>${r("offer.text")}</p>
      <div class="buttons">
        <select aria-label=${r("offer.phone")} @change=${a}>
          ${e.map(d=>c`<option value=${d.id} .selected=${d===i}>
                ${k(d.name,l(d)&&d.model)}
              </option>`)}
        </select>
        ${this.press(r("offer.make"),()=>this.make(i))}
      </div>`}trouble(){let{result:e}=this;return!e||"made"in e?p:"error"in e?c`<p role="alert">${e.error}</p>`:c`<p role="alert">${this.app.locale.t("offer.yaml")}</p>
      <pre tabindex="0">${e.yaml}</pre>`}success({item_id:e},{name:o}){let{t:s}=this.app.locale,r=`/config/automation/edit/${encodeURIComponent(e??"")}`,i=c`<p role="status">${s("offer.made",{name:o})}</p>
      <p><a href=${r}>${s("offer.edit")}</a></p>`,a=N("close",s("dismiss"),()=>this.result=void 0);return $("success",i,a)}press(e,o){let s=async()=>{this.result=void 0;try{await o()}catch(r){this.result={error:await this.app.api.explain(r)}}await this.found.refresh()};return this.action(e,s,"loud")}ask(){return this.app.api.ask("alerts",{})}async make(e){let{api:o,locale:s}=this.app,{alerts:r,free_id:i}=await this.ask();if(r.length)return;let a=s.t("offer.alias"),l={alias:a,use_blueprint:{path:ys,input:{phones:[e.id]}}},d=await this.save(i,l);d&&await o.automation("trigger",{entity_id:d.entity_id}),this.result=d?{made:d,phone:e}:{yaml:mn(i,a,e)}}async save(e,o){let{api:s}=this.app;if(!await s.editAutomation("POST",e,o))return;await s.automation("reload",{id:e});let r=(await this.ask()).alerts.find(i=>i.item_id===e);return r||await s.editAutomation("DELETE",e),r}};A([P()],Me.prototype,"chosenId",2),A([P()],Me.prototype,"result",2);_("run-once-alert-offer",Me);var vs=["duplicates","healed","resumed"],bs=5,Kt=class extends b{constructor(){super(...arguments);this.house=new w(this,()=>this.app.api.ask("house",{}),{again:()=>30});this.findings=new ge(this)}content(){return this.loaded(this.house,e=>this.loaded(this.findings.query,o=>c`
          ${this.findings.report()} ${this.attention(e,o)}
          ${this.findings.dismissed(o)}
          <run-once-alert-offer .app=${this.app}></run-once-alert-offer>
          ${this.figures(e)}
        `))}attention({letters:e},o){let{t:s}=this.app.locale,{watching:r,checked:i,findings:a}=o,l=c`<a href="/config/integrations/integration/run_once">
      ${s("house.options")}
    </a>`,d=r?p:$("neutral",c`<p>${s("house.off")} ${l}</p>`);if(!e.length&&!a.length)return r?i?$("success",s("house.healthy",{count:i})):$("info",s("house.empty")):d;let h=e.length-bs;return c`<section class="stack" aria-labelledby="attention">
      <h2 id="attention">${s("house.attention")}</h2>
      ${e.slice(0,bs).map(u=>this.letters(u))}
      ${h>0?c`<a href=${T("letters")}>${s("house.more",{count:h})}</a>`:p}
      ${this.findings.view(o,!0)} ${d}
    </section>`}letters({scope:e,title:o,count:s,is_urgent:r}){let{t:i}=this.app.locale;return $("error",c`<p><b>${o}</b></p>
        <p>${i(r?"house.urgent":"house.undone")}</p>
        <p><a href=${T("letters",{scope:e})}>${i("house.letters",{count:s})}</a></p>`)}figures({helped:e}){let{t:o,number:s}=this.app.locale,r=vs.some(a=>e[a]),i=vs.map(a=>c`<li>
          <p>
            <span class="figure">${s(e[a])}</span>
            <b>${o(`helped.${a}`,{count:e[a]})}</b>
          </p>
          <small>${o(`helped.${a}.text`)}</small>
        </li>`);return c`<section class="box padded" aria-labelledby="helped">
      <h2 id="helped">${o("helped.title")}</h2>
      ${r?c`<ol class="figures">
              ${i}
            </ol>`:c`<p>${o("helped.nothing")}</p>`}
      <p><a href=${T("automations")}>${o("helped.choose")}</a></p>
    </section>`}};_("run-once-house",Kt);var xe=class{constructor(t){this.page=t;this.reports=[]}get awaited(){return this.reports.some(t=>ze(t)&&!t.progress?.setback)}async replay(t){this.start(t,"replay",await this.sendReplay(t.ids,!1),!0)}async replayDespiteDoubt(t){let e=await this.sendReplay(t.ids,!1);e.skipped.in_doubt&&(e=await this.sendReplay(e.skipped.in_doubt,!0)),this.start(t,"replay",e,!0)}async force(t){let e=await this.sendReplay(t.ids,!0);this.withdraw(t.ids),this.add(t,"replay",e,!0)}async resolve(t,e=!1,o=!1){let s=await this.page.app.api.ask("letters/resolve",{ids:t.ids,resume:e});this.start(t,"resolve",{...s,isCut:o},e)}async discard(t){let e=await this.page.app.api.ask("letters/discard",{ids:t.ids});this.start(t,"discard",e,!1)}dismiss(t){this.reports=this.reports.filter(e=>e!==t),this.page.requestUpdate()}sendReplay(t,e){return this.page.app.api.ask("letters/replay",{ids:t,force:e})}withdraw(t){let e=new Set(t),o=s=>s.filter(r=>!e.has(r));for(let s of this.reports){let r=Object.entries(s.skipped).map(([i,a])=>[i,o(a)]);s.skipped=Object.fromEntries(r.filter(([,i])=>i.length)),s.progress&&ws(s.progress,e)}this.reports=this.reports.filter(fn)}start(t,e,o,s){this.reports=this.reports.filter(ze),this.add(t,e,o,s)}add({name:t},e,o,s){let r={name:t,action:e,...o};this.reports=[r,...this.reports],s&&o.done.length&&(r.progress={pending:o.done,setback:null,closed:{},failed:[]},this.follow(r,r.progress)),this.page.requestUpdate()}async follow(t,e){for(;this.page.isConnected&&this.reports.includes(t);){let o=!e.pending.length,r=(o?e.failed.flatMap(l=>l.ids):e.pending).slice(0,200);if(!r.length)return;let i=await this.page.app.api.ask("letters/progress",{ids:r,since:t.at}).catch(()=>{});i&&this.reports.includes(t)&&(ws(e,new Set(r)),gn(e,i),e.pending=[...e.pending.slice(r.length),...i.pending],this.page.requestUpdate());let a=o?3e3:700;(o||i?.pending.length!==0)&&await new Promise(l=>setTimeout(l,a))}}};function ze(n){return!!n.progress?.pending.length}function ws(n,t){n.failed=n.failed.map(e=>({...e,ids:e.ids.filter(o=>!t.has(o))})).filter(e=>e.ids.length)}function fn({done:n,skipped:t,progress:e}){let o=e?[e.pending,e.failed,e.closed]:[n];return[t,...o].some(s=>Object.keys(s).length>0)}function gn(n,t){n.setback=t.setback??n.setback;for(let[e,o]of Object.entries(t.closed))n.closed[e]=(n.closed[e]??0)+o;for(let e of t.failed){let o=n.failed.find(s=>s.reason===e.reason&&s.obstacle===e.obstacle);o?o.ids=[...o.ids,...e.ids]:n.failed.push(e)}}var yn=["in_doubt","replaced","done_since","pair","touched","conditions"];function vn({reason:n,obstacle:t}){return n==="in_doubt"?n:t==="conditions"?t:void 0}function Vt(n,t,e,o){let{t:s}=n.app.locale,r=async()=>{await n.confirm({title:s("confirm.force",{count:e.ids.length}),about:e.name,text:s("explain.force"),warning:s(`force.${o}`),yes:s("force"),danger:!0})&&await t.force(e)};return n.action(s("force"),r,"filled danger")}function vt(n,t){return c`<div class="reports" role="status" tabindex="-1">
    ${O(t.reports,e=>e,e=>bn(n,t,e))}
  </div>`}function bn(n,t,e){let{locale:o}=n.app,{t:s,word:r}=o,{name:i,action:a,done:l,progress:d}=e,h=(y,g,v)=>c`<p>${y}</p>
      ${v&&Vt(n,t,{name:i,ids:g},v)}`,u=Object.entries(e.skipped).map(([y,g])=>{let v={pair:e.calls,touched:e.touches}[y]?.join("; ")??"",x=`${s(`skipped.${a}`,{count:g.length})} ${r("why",y)} ${v}`,q=yn.find(te=>te===y),Q=c`<p><a href=${T("breakers")}>${s("open.breakers")}</a></p>`;return[h(x,g,q),y==="breaker"?Q:p]}),f=(d?.failed??[]).map(y=>{let g=s("replay.failed",{count:y.ids.length,error:le(o,y)});return h(g,y.ids,ze(e)?void 0:vn(y))}),m=a!=="replay"&&!d&&l.length?c`<p>
          ${s(`done.${a}`,{count:l.length})}
          ${e.isCut?s("rest.skipped"):p}
        </p>`:p;return $($n(e),c`<p class="about">${i}</p>
      ${m} ${d&&wn(n,d,l.length)} ${f} ${u}`,N("close",s("dismiss"),()=>t.dismiss(e)))}function wn(n,{pending:t,setback:e,closed:o},s){let{locale:r}=n.app,{t:i}=r,a=s-t.length,{done:l=0,goes_on:d=0,resolved:h=0,...u}=o,f=Object.values(u).reduce((y,g)=>y+g,0),m=i("replay.running",{count:s,ended:a});return[t.length?c`<p>${m}</p>
          <progress aria-label=${m} max=${s} value=${a}></progress>`:p,t.length&&e?c`<p>${i("replay.setback",{error:le(r,e)})}</p>`:p,l?c`<p>${i("replay.done",{count:l})}</p>`:p,d?c`<p>${i("replay.goes_on",{count:d})}</p>`:p,h?c`<p>${i("done.resolve",{count:h})}</p>`:p,f?c`<p>${i("replay.closed",{count:f})}</p>`:p]}function $n(n){return n.progress?.failed.length?"error":n.isCut||Object.keys(n.skipped).length?"warning":ze(n)?n.progress?.setback?"warning":"info":"success"}function $s(n,t,e,o){let{locale:s}=n.app,{t:r,word:i,number:a}=s,l={name:o,ids:[e.id]};if(e.answered)return c`<section class="box padded"><p>${r("letter.answered")}</p></section>`;let d=e.reason==="in_doubt",h=d?xn:_n,u=c`<pre tabindex="0" role="group" aria-label=${r("payload")}>
${e.payload}</pre>`;return c`<section class="box padded" aria-label=${r("letter")}>
    <div class="head">
      <h2>${r(d?"doubt.question":"letter")}</h2>
      ${e.urgent?R(r("urgent"),"error"):p}
    </div>
    <p>${i("meaning",e.reason)} ${e.retrying?r("retrying.hint"):p}</p>
    ${it([[r("devices"),n.app.api.namesOf(e.devices)],[r("step"),e.step&&rt(s,e.step)],[r(e.first_error?"latest_error":"error"),le(s,e)],[r("reply"),e.reply],[r("first_error"),e.first_error],[r("repeats"),e.repeats.join("; ")||null],[r("attempts"),a(e.attempts)],[r("instance"),e.instance]])}
    ${e.payload?u:p}
    ${e.payload_cut?c`<p class="hint">${r("payload.cut")}</p>`:p}
    ${e.replayable?p:c`<p class="hint">${r("why.not_replayable")}</p>`}
    ${t.awaited?p:h(n,t,e,l)}
  </section>`}async function Qt(n,t,e){let{api:o,locale:s}=n.app,{t:r}=s,{count:i,steps:a}=await o.ask("letters/rest",{ids:e.ids}),l={title:r("confirm.resolve",{count:e.ids.length}),about:e.name},d={text:r("explain.resolve"),yes:r("resolve")},h={text:r("explain.resolve.rest"),warning:`${r("rest.left",{count:i})} ${a.join("; ")}`,other:r("rest.skip"),yes:r("rest.go_on")},u=await De(n.renderRoot,s,{...l,...i?h:d});u&&await t.resolve(e,i>0&&u==="yes",u==="other")}function xn(n,t,e,o){let{t:s}=n.app.locale,r=(h,u,f,m)=>c`<div>${n.action(h,f,m)} <small>${u}</small></div>`,i=e.has_rest&&e.replayable,a=s(i?"doubt.happened.resume":"doubt.happened.effect"),l=s(e.resumes?"doubt.not.effect":"doubt.not.restart"),d=()=>t.replayDespiteDoubt(o);return c`<div class="choices">
    ${r(s("doubt.happened"),a,()=>t.resolve(o,i),"filled")}
    ${e.replayable?r(s("doubt.not"),l,d,"filled"):p}
    ${r(s("doubt.forget"),s("explain.discard"),()=>t.discard(o),"filled danger")}
  </div>`}function _n(n,t,e,o){let{t:s}=n.app.locale,r=async()=>{await n.confirm({title:s("confirm.discard",{count:1}),about:o.name,text:s("explain.discard"),yes:s("discard"),danger:!0})&&await t.discard(o)},i=n.action(s("replay"),()=>t.replay(o),"loud"),a=e.obstacle==="conditions"&&!t.reports.length;return c`<div class="buttons">
    ${e.replayable?i:p}
    ${e.replayable&&a?Vt(n,t,o,"conditions"):p}
    ${n.action(s("resolve"),()=>Qt(n,t,o))}
    ${n.action(s("discard"),r,"danger")}
  </div>`}var Gt=class extends b{constructor(){super(...arguments);this.settling=new xe(this);this.groups=new w(this,()=>this.load())}async load(){let{api:e,route:o}=this.app,{scope:s,reason:r,q:i,as_of:a}=o.params,l={scope:s,reason:r,search:i,as_of:Number(a)||void 0,offset:U(o,I),limit:I};if(!s||!r)return{...await e.ask("letters/groups",l),search:i};let d=await e.ask("letters",l),h=d.items[0]?.title;return{...d,search:i,items:h?[{...d,scope:s,reason:r,title:h}]:[]}}content(){let{app:e}=this,{t:o}=e.locale,s=nt.map(a=>[a,o(`outcome.${a}`)]),r=c`<div class="filters">
      ${we(e,o("search.key"))} ${yt(e,e.status.scopes??[])}
      ${$e(e,"reason",o("reason"),[["",o("reason.all")],...s])}
    </div>`,i=e.status.letters>0||!!this.groups.value?.total;return c`
      ${i?r:p} ${vt(this,this.settling)}
      ${this.loaded(this.groups,a=>this.list(a))}
    `}list(e){let{t:o}=this.app.locale;return e.total?c`
      ${O(e.items,s=>`${s.reason}/${s.scope}`,s=>this.group(s,e))}
      ${V(this.app,e.total,e.as_of)}
    `:this.app.status.letters?E("filter-outline",o("no_match")):E("check-circle-outline",o("letters.none"),o("letters.none.hint"))}group(e,o){let{locale:s,route:r}=this.app,{t:i,word:a}=s,{scope:l,reason:d,title:h,total:u,items:f}=e,m=T("letters",{scope:l,reason:d,q:o.search}),y=u>f.length&&!(r.params.scope&&r.params.reason),g=(v,x="")=>this.action(i(`all.${v}`),()=>this.settle(v,e,o),x);return c`<section class="box" aria-label=${k(h,a("outcome",d))}>
      <div class="head">
        <h2>${S(h,i("letters.count",{count:u}))}</h2>
        ${me(s,d)}
      </div>
      <ul>
        ${O(f,v=>v.id,v=>this.row(v))}
      </ul>
      ${u>1?c`<div class="buttons foot">
              ${y?c`<a href=${m}>${i("letters.show_all",{count:u})}</a>`:p}
              ${g("replay","filled")} ${g("resolve")} ${g("discard","danger")}
            </div>`:p}
    </section>`}row(e){let{locale:o}=this.app,{t:s,time:r}=o,[i,a]=[ue(e.key),r(e.created_at)],l=this.app.api.namesOf(e.devices)||i;return c`<li>
      <a class="row" href=${B("letters",e.id)}>
        ${S(l??a,l&&a,i!==l&&i,le(o,e))}
        ${e.urgent?R(s("urgent"),"error"):p}
        ${e.retrying?R(s("retrying"),"info"):p} ${j("chevron-right")}
      </a>
    </li>`}async settle(e,o,{search:s,as_of:r}){let{api:i,locale:a}=this.app,{t:l,word:d}=a,{scope:h,reason:u,title:f}=o,{ids:m}=await i.ask("letters/select",{scope:h,reason:u,search:s,as_of:r});if(!m.length)return;let y=k(f,d("outcome",u),s&&`“${s}”`);if(e==="resolve")return Qt(this,this.settling,{name:y,ids:m});let g=e==="replay"&&u==="in_doubt";await this.confirm({title:l(`confirm.${e}`,{count:m.length}),about:y,text:l(`explain.${e}`),warning:g?l("warn.in_doubt"):void 0,yes:l(e),danger:e==="discard"})&&await this.settling[e]({name:y,ids:m})}};_("run-once-letters",Gt);var _e=class{constructor(t,e){this.page=t;this.refresh=e}button(t,e=!1){let{t:o,time:s}=this.page.app.locale;if(!t.can_cancel)return R(o("cancel.cannot"),"neutral");let r=k(t.title,s(t.at)),i=()=>this.cancel(t,r,e?t.entity_id:null);return this.page.action(o("cancel"),i,"filled danger",o("cancel.name",{name:r}))}report(t=p){return c`<div class="reports" aria-live="polite" tabindex="-1">
      ${this.result()}${t}
    </div>`}result(){if(!this.last)return p;let{api:t,locale:e}=this.page.app,{t:o}=e,{name:s,cancelled:r,finishing:i,not_put_back:a}=this.last,l=t.namesOf(a),d=[r>0&&o("cancel.done",{count:r}),i>0&&o("cancel.finishing",{count:i}),!r&&!i&&o("cancel.nothing"),l&&o("cancel.stays",{devices:l})],h=()=>{this.last=void 0,this.page.requestUpdate()};return $(l?"warning":"success",c`<p class="about">${s}</p>
        <p>${d.filter(Boolean).join(" ")}</p>`,N("close",o("dismiss"),h))}async cancel(t,e,o){let{api:s,locale:r}=this.page.app,{t:i}=r,a=t.finishes?"":s.namesOf(t.not_put_back),l=t.has_letter?` ${i("cancel.explain.letter")}`:"",d=await De(this.page.renderRoot,r,{title:i("cancel.question"),about:e,text:t.finishes?i("cancel.explain.finishes"):i("cancel.explain")+l,warning:a&&i("cancel.stays",{devices:a}),no:i("cancel.keep"),other:o?i("cancel.all"):void 0,yes:i("cancel.one"),danger:!0});if(!d)return;let h=d==="other"&&o,u=await s.cancel(h?{entity_id:o}:{id:t.id});this.last={...u,name:h?t.title:e},await this.refresh()}};var bt=class extends b{constructor(){super(...arguments);this.hasKey=!1;this.isFreed=!1;this.steering=new w(this,()=>this.app.api.ask("operation/steering",this.subject),{again:({waiting:e})=>e?2:void 0});this.cancelling=new _e(this,()=>this.steering.refresh())}static{this.styles=[...b.styles,L`
      :host {
        display: contents;
      }
    `]}get subject(){return{operation:this.app.route.id??""}}content(){let{t:e}=this.app.locale,{waiting:o}=this.steering.value??{},s=o&&c`<div class="buttons">${this.cancelling.button(o)}</div>`,r=this.isFreed?$("success",e("held.freed")):p;return[s,this.isFreed?p:this.held(),this.cancelling.report(r)]}held(){let{t:e,time:o}=this.app.locale,{key:s,cooldown:r}=this.steering.value??{},i=s?.until?e("held.key",{time:o(s.until)}):e("held.key.forever"),a=[s&&this.hasKey&&i,r&&e("held.cooldown",{time:o(r.until)})].filter(Boolean);if(!a.length)return p;let l=async()=>{await this.app.api.ask("operation/free",this.subject),this.isFreed=!0};return c`<section class="box padded">
      <p>${a.join(" ")}</p>
      <div class="buttons">${this.action(e("held.free"),l,"filled")}</div>
    </section>`}};A([P()],bt.prototype,"isFreed",2);_("run-once-steering",bt);function xs(n,t){return c`<run-once-steering .app=${n} .hasKey=${!!t}></run-once-steering>`}var ke=n=>n?c`<small>${n}</small>`:p;function _s(n,t,{letter:e,duplicates:o,names:s={}},r){let{locale:i}=n,{t:a}=i,{steps:l,trigger:d,waiting:h,last_duplicate:u}=t,f=o.map(x=>Sn(n,x,s));u&&!o.some(x=>x.at===u.at)&&f.push(ks(n,u,s));let m=[...l.map(x=>{let q=[dt(n,x,r),Ie(x.targets,s)];return kn(i,x,q.filter(Boolean).join(": "),t.attempts>1)}),...h?[]:[An(i,t,e)],...f].sort((x,q)=>Date.parse(x.at)-Date.parse(q.at)),y=d?ye(n,d,s):a("arrived"),g=[{at:t.at,tone:"neutral",text:y,details:ke(d&&a("started"))},...m],v=t.duplicates-f.length;if(v>0&&g.push({tone:"neutral",text:a("duplicates.more",{count:v})}),h){let[x,q]=ut(n,h,s);g.push({tone:"info",text:x,details:ke(q)})}return c`<ol class="timeline">
    ${g.map(({at:x,tone:q,text:Q,details:te})=>c`<li class=${q}>
          <span>${Q}</span>
          ${x?c`<time datetime=${x}>${i.exactTime(x)}</time>`:p} ${te}
        </li>`)}
  </ol>`}function kn(n,t,e,o){let{t:s,word:r}=n,i=o&&s("attempt.number",{number:t.attempt});return{at:t.at,tone:he(t.result),text:e,details:ke(k(i,r("result",t.result),t.error,rt(n,t)))}}function An({word:n},t,e){let{updated_at:o,error:s,steps:r}=t,i=e?.resolution==="resolved"?e.resolution:t.outcome,a=!s||r.some(l=>l.error?.startsWith(s));return{at:o,tone:he(i),text:n("outcome",i),details:ke(!a&&s)}}function ks(n,t,e){let{at:o,trigger:s,why:r,until:i=null}=t,{t:a}=n.locale,l=s&&ye(n,s,e);return{at:o,tone:"neutral",text:l?a("duplicate.named",{event:l}):a("duplicate.stopped"),details:ke(r&&pt(n,{why:r,until:i}))}}function Sn(n,t,e){let{locale:o}=n,{winner:s,refused:r,same_data:i,why:a="same_key"}=t,l=ks(n,{...t,at:r.at},e),{t:d,exactTime:h}=o,u=at(o,[d("duplicate.first"),d("duplicate.this")],[s,r],[[d("time"),m=>m.at&&h(m.at)],[d("trigger"),m=>m.trigger],[d("trigger_id"),m=>m.trigger_id],[d("context"),m=>m.context_id],[d("digest"),m=>m.data_digest],[d("instance"),m=>m.instance]]),f=a==="same_key"&&r.data_digest&&!i;return{...l,details:c`${l.details} ${ke(!!f&&d("duplicate.different"))}
      <details>
        <summary>${d("compare")}</summary>
        ${u}
      </details>`}}var Tn=100,Yt=class extends b{constructor(){super(...arguments);this.settling=new xe(this);this.story=new w(this,()=>this.load(),{again:({operation:e})=>e?.waiting?1:10});this.actionNames=new w(this,()=>this.app.api.actionNames(),{costly:!0})}async load(){let{api:e,route:o}=this.app,s=await e.ask("operation",{operation:o.id??""}),r=(s.operation??s.letter)?.origin;return{...s,hasTrace:!!r&&await e.hasTrace(r)}}content(){return this.loaded(this.story,e=>this.show(e))}show(e){let{locale:o}=this.app,{t:s,word:r,time:i}=o,{operation:a,letter:l}=e,d=a??l;if(!d)return E("history",s("operation.gone"),s("history.limits"));let{title:h,scope:u,origin:f}=d,m=a?ht(a):ue(d.key),y=a?.at??l?.created_at??"",g=a?.outcome??l?.resolution??l?.reason??"",v=k(h,m&&K(m,Tn),i(y));return c`
      <section class="box padded">
        <div class="head">
          <h2>${h}</h2>
          ${me(o,g)}
        </div>
        ${m?it([[s("key"),m]]):p}
        <p class="links">
          ${f&&e.hasTrace?fe(s("open.trace"),f):p}
          ${f&&lt(o,f)}
          <a href=${T("history",{scope:u})}>${s("open.history")}</a>
        </p>
      </section>
      ${l&&!l.resolution?$s(this,this.settling,l,v):p}
      ${vt(this,this.settling)} ${xs(this.app,m)}
      <section class="box padded" aria-labelledby="timeline">
        <h2 id="timeline">${s("timeline")}</h2>
        ${a?_s(this.app,a,e,this.actionNames.value):c`<p>${r("outcome",g)}</p>
                <p class="hint">${s("timeline.none")}</p>`}
      </section>
    `}};_("run-once-operation",Yt);var Zt=class extends b{constructor(){super(...arguments);this.work=new w(this,()=>this.load(),{again:()=>5});this.cancelling=new _e(this,()=>this.work.refresh())}load(){let{api:e,route:o}=this.app;return e.ask("waiting",{offset:U(o,I),limit:I})}content(){return[this.cancelling.report(),this.loaded(this.work,e=>this.list(e))]}list({items:e,total:o}){let{t:s}=this.app.locale;if(!o)return E("timer-sand-empty",s("waiting.none"),s("waiting.none.hint"));let r=i=>e.some(a=>a!==i&&a.entity_id===i.entity_id);return c`
      <ul class="box">
        ${O(e,i=>i.id,i=>this.row(i,r(i)))}
      </ul>
      ${V(this.app,o)}
    `}row(e,o){let{t:s,word:r,time:i}=this.app.locale,a=e.waits_for==="entity"&&this.app.api.namesOf(e.devices),l=[r("waits_for",e.waits_for),a].filter(Boolean).join(": "),d=e.due_at&&!a?s("waiting.due",{time:i(e.due_at)}):s("waiting.since",{time:i(e.at)});return c`<li class="with-button">
      <a class="row" href=${B("history",e.id)}>
        ${S(e.title,l,d,e.error)}
      </a>
      ${this.cancelling.button(e,o)}
    </li>`}};_("run-once-waiting",Zt);var En=5,wt=class extends b{constructor(){super(...arguments);this.webhooks=new w(this,()=>this.app.api.ask("webhooks",{}),{again:()=>En})}content(){let{t:e}=this.app.locale;return this.loaded(this.webhooks,({items:o})=>o.length?c`<p class="hint">${e("webhooks.secret")}</p>
        ${o.map((s,r)=>this.box(s,this.titleOf(s,o),r))}`:E("webhook",e("webhooks.none"),e("webhooks.none.hint")))}titleOf({name:e,entity_id:o},s){let r=[...new Set(s.filter(i=>i.name===e).map(i=>i.entity_id))];return r.length>1?`${e} (${String(r.indexOf(o)+1)})`:e}box(e,o,s){let{t:r}=this.app.locale,{item_id:i,forwards_to:a}=e,l=k(!e.enabled&&r(e.valid?"webhook.off":"webhook.invalid"),a&&r("webhook.forwards",{to:K(a,60)}),r(e.local_only?"webhook.local":"webhook.anywhere"),r(e.has_secret?"webhook.signed":"webhook.unsigned")),d=i&&`/config/automation/edit/${encodeURIComponent(i)}`;return c`<section class="box padded" aria-label=${o}>
      <h2>${d?c`<a href=${d}>${o}</a>`:o}</h2>
      <p class="hint">${l}</p>
      ${this.addresses(e,s)} ${this.lastRequests(e)}
    </section>`}addresses({url:e,path:o,cloud_id:s,cloud_url:r,local_only:i},a){let{t:l}=this.app.locale,d=this.address(`own-${a}`,l("address"),e??location.origin+o);if(!s)return e?d:c`${d}
        <p class="hint">${l("webhook.no_url")} ${i?"":l("webhook.no_cloud")}</p>`;let h=async()=>{await this.app.api.createCloudAddress(s),await this.webhooks.refresh()},u=r?this.address(`cloud-${a}`,l("webhook.cloud"),r):c`<p>${this.action(l("webhook.cloud.create"),h,"filled")}</p>`;return c`${u} ${e?d:p}`}address(e,o,s){let{t:r}=this.app.locale,i=r(this.copied===s?"copied":"copy");return c`<div role="group" aria-label=${o}>
      <label class="hint" for=${e}>${o}</label>
      <div class="inline">
        <input id=${e} class="code" readonly .value=${s} />
        ${z(i,()=>this.copy(e),{look:"filled"})}
      </div>
    </div>`}lastRequests({last:{taken_at:e,refused_at:o,refusal:s}}){let{t:r,time:i,word:a}=this.app.locale,l=e?r("webhook.taken",{time:i(e)}):r("webhook.quiet");if(!o||!s)return c`<p class="hint">${l}</p>`;let d=`${r("webhook.refused",{time:i(o)})} ${a("webhook.refusal",s)}`;return e&&new Date(e)>new Date(o)?c`<p class="hint">${l} ${d}</p>`:c`${$("warning",d)} ${e?c`<p class="hint">${l}</p>`:p}`}copy(e){let o=this.renderRoot.querySelector(`#${e}`);o?.select(),document.execCommand("copy")&&(this.copied=o?.value)}};A([P()],wt.prototype,"copied",2);_("run-once-webhooks",wt);var $t=class{constructor(t,e=()=>t.requestUpdate()){this.host=t;this.onChange=e;this.round=0;this.show=t=>{this.value=t,this.onChange()};this.subscribe=()=>{if(!this.connection?.connected)return;let t=this.round,e={resubscribe:!1};this.connection.subscribeMessage(this.show,{type:"run_once/subscribe"},e).then(o=>{t===this.round?this.unsubscribe=o:As(o)},()=>{t===this.round&&(this.show({problem:"closed"}),this.timer=setTimeout(this.subscribe,3e3))})};this.lost=()=>{this.forget(),this.show({problem:"disconnected"})};t.addController(this)}hostConnected(){this.hostUpdate()}hostUpdate(){this.connection||!this.host.hass||!this.host.isConnected||(this.connection=this.host.hass.connection,this.connection.addEventListener("ready",this.subscribe),this.connection.addEventListener("disconnected",this.lost),this.subscribe())}hostDisconnected(){this.connection?.removeEventListener("ready",this.subscribe),this.connection?.removeEventListener("disconnected",this.lost),this.connection=void 0,As(this.unsubscribe),this.forget()}forget(){clearTimeout(this.timer),this.unsubscribe=void 0,this.round++}};function As(n){n?.().catch(()=>{})}var Ss=L`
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
`;var Pn={house:"home-outline",automations:"shield-check-outline",history:"history",waiting:"timer-sand",letters:"email-alert-outline",breakers:"electric-switch",webhooks:"webhook"};function Rn(n){let{tab:t,id:e}=n.route;switch(t){case"house":return c`<run-once-house .app=${n}></run-once-house>`;case"automations":return e?c`<run-once-automation .app=${n}></run-once-automation>`:c`<run-once-automations .app=${n}></run-once-automations>`;case"history":case"letters":return e?c`<run-once-operation .app=${n}></run-once-operation>`:t==="history"?c`<run-once-history .app=${n}></run-once-history>`:c`<run-once-letters .app=${n}></run-once-letters>`;case"waiting":return c`<run-once-waiting .app=${n}></run-once-waiting>`;case"breakers":return c`<run-once-breakers .app=${n}></run-once-breakers>`;case"webhooks":return c`<run-once-webhooks .app=${n}></run-once-webhooks>`}}var ee=class extends H{constructor(){super(...arguments);this.narrow=!1;this.place=Oe();this.hasWebhooks=!1;this.status=new $t(this);this.address=location.href;this.scrollRestored=!1;this.followAddress=()=>{!xo()||this.address===location.href||(this.address=location.href,this.place=Oe(),this.scrollRestored=!1)}}static{this.styles=[mt,Ss]}connectedCallback(){super.connectedCallback(),this.followAddress(),window.addEventListener("location-changed",this.followAddress),window.addEventListener("popstate",this.followAddress)}disconnectedCallback(){super.disconnectedCallback(),window.removeEventListener("location-changed",this.followAddress),window.removeEventListener("popstate",this.followAddress)}restoreScroll(){this.scrollRestored||(this.scrollRestored=!0,this.main?.scrollTo(0,history.state?.runOnceScroll??0))}saveScroll(){let e={...history.state,runOnceScroll:this.main?.scrollTop};history.replaceState(e,"")}willUpdate(e){if(e.has("hass")&&this.hass){let o=Yo(this.hass);this.user={locale:o,api:new ot(this.hass,o)}}(e.has("hass")||e.has("place"))&&this.lookForWebhooks()}async lookForWebhooks(){let e=await this.user?.api.ask("webhooks",{}).catch(()=>{});e&&(this.hasWebhooks=e.items.length>0)}isShown(e){let o=this.status.value;return e===this.place.tab?!0:e==="breakers"?o?.problem===null&&o.breakers.length>0:e!=="webhooks"||this.hasWebhooks}updated(e){e.get("place")&&document.activeElement===document.body&&this.main?.focus()}render(){if(!this.user)return p;let{t:e}=this.user.locale;return c`
      <header>
        <div class="title">
          ${this.place.id?this.backButton(e("back")):this.menuButton()}
          <h1>${this.narrow?e(this.place.tab):"Run Once"}</h1>
        </div>
        <nav>
          ${Ct.filter(o=>this.isShown(o)).map(o=>this.tabLink(o,e(o)))}
        </nav>
      </header>
      <main tabindex="-1" @click=${this.saveScroll} @page-loaded=${this.restoreScroll}>
        <div class="page">${this.page(this.user)}</div>
      </main>
    `}page(e){let o=this.status.value;if(!o)return p;if(o.problem!==null)return Zo(e.locale,o.problem,!0);let s=this.place;return $o(`${s.tab}/${s.id??""}`,Rn({...e,status:o,route:s}))}menuButton(){return c`<ha-menu-button .hass=${this.hass} .narrow=${this.narrow}></ha-menu-button>`}backButton(e){let{from:o}=history.state??{};return o?N("arrow-left",e,()=>history.back()):c`<a class="round" href=${T(this.place.tab)} aria-label=${e}>
      ${j("arrow-left")}
    </a>`}tabLink(e,o){let s=this.status.value,i=(e==="letters"||e==="waiting")&&s?.problem===null?s[e]:0;return c`<a
      href=${T(e)}
      title=${o}
      aria-current=${e===this.place.tab?"page":"false"}
    >
      ${j(Pn[e])} <span class="name">${o}</span>
      ${i?c`<span class="tally ${e}">${i>99?"99+":i}</span>`:p}
    </a>`}};A([D({attribute:!1,hasChanged:(e,o)=>ko(o,e)})],ee.prototype,"hass",2),A([D({type:Boolean,reflect:!0})],ee.prototype,"narrow",2),A([P()],ee.prototype,"place",2),A([P()],ee.prototype,"hasWebhooks",2),A([go("main")],ee.prototype,"main",2);_("run-once-panel",ee);
