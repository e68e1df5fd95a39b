// Built from frontend/ by scripts/generate. Includes Lit: see lit-license.txt.
var Uo=Object.defineProperty;var zo=Object.getOwnPropertyDescriptor;var E=(s,t,e,o)=>{for(var r=o>1?void 0:o?zo(t,e):t,n=s.length-1,i;n>=0;n--)(i=s[n])&&(r=(o?i(t,e,r):i(r))||r);return o&&r&&Uo(t,e,r),r};var Se=globalThis,Te=Se.ShadowRoot&&(Se.ShadyCSS===void 0||Se.ShadyCSS.nativeShadow)&&"adoptedStyleSheets"in Document.prototype&&"replace"in CSSStyleSheet.prototype,nt=Symbol(),Tt=new WeakMap,he=class{constructor(t,e,o){if(this._$cssResult$=!0,o!==nt)throw Error("CSSResult is not constructable. Use `unsafeCSS` or `css` instead.");this.cssText=t,this.t=e}get styleSheet(){let t=this.o,e=this.t;if(Te&&t===void 0){let o=e!==void 0&&e.length===1;o&&(t=Tt.get(e)),t===void 0&&((this.o=t=new CSSStyleSheet).replaceSync(this.cssText),o&&Tt.set(e,t))}return t}toString(){return this.cssText}},Et=s=>new he(typeof s=="string"?s:s+"",void 0,nt),F=(s,...t)=>{let e=s.length===1?s[0]:t.reduce((o,r,n)=>o+(i=>{if(i._$cssResult$===!0)return i.cssText;if(typeof i=="number")return i;throw Error("Value passed to 'css' function must be a 'css' function result: "+i+". Use 'unsafeCSS' to pass non-literal values, but take care to ensure page security.")})(r)+s[n+1],s[0]);return new he(e,s,nt)},Pt=(s,t)=>{if(Te)s.adoptedStyleSheets=t.map(e=>e instanceof CSSStyleSheet?e:e.styleSheet);else for(let e of t){let o=document.createElement("style"),r=Se.litNonce;r!==void 0&&o.setAttribute("nonce",r),o.textContent=e.cssText,s.appendChild(o)}},it=Te?s=>s:s=>s instanceof CSSStyleSheet?(t=>{let e="";for(let o of t.cssRules)e+=o.cssText;return Et(e)})(s):s;var{is:Io,defineProperty:Ho,getOwnPropertyDescriptor:qo,getOwnPropertyNames:Bo,getOwnPropertySymbols:Fo,getPrototypeOf:Vo}=Object,Ee=globalThis,Ct=Ee.trustedTypes,Ko=Ct?Ct.emptyScript:"",Wo=Ee.reactiveElementPolyfillSupport,me=(s,t)=>s,fe={toAttribute(s,t){switch(t){case Boolean:s=s?Ko:null;break;case Object:case Array:s=s==null?s:JSON.stringify(s)}return s},fromAttribute(s,t){let e=s;switch(t){case Boolean:e=s!==null;break;case Number:e=s===null?null:Number(s);break;case Object:case Array:try{e=JSON.parse(s)}catch{e=null}}return e}},Pe=(s,t)=>!Io(s,t),Rt={attribute:!0,type:String,converter:fe,reflect:!1,useDefault:!1,hasChanged:Pe};Symbol.metadata??=Symbol("metadata"),Ee.litPropertyMetadata??=new WeakMap;var N=class extends HTMLElement{static addInitializer(t){this._$Ei(),(this.l??=[]).push(t)}static get observedAttributes(){return this.finalize(),this._$Eh&&[...this._$Eh.keys()]}static createProperty(t,e=Rt){if(e.state&&(e.attribute=!1),this._$Ei(),this.prototype.hasOwnProperty(t)&&((e=Object.create(e)).wrapped=!0),this.elementProperties.set(t,e),!e.noAccessor){let o=Symbol(),r=this.getPropertyDescriptor(t,o,e);r!==void 0&&Ho(this.prototype,t,r)}}static getPropertyDescriptor(t,e,o){let{get:r,set:n}=qo(this.prototype,t)??{get(){return this[e]},set(i){this[e]=i}};return{get:r,set(i){let l=r?.call(this);n?.call(this,i),this.requestUpdate(t,l,o)},configurable:!0,enumerable:!0}}static getPropertyOptions(t){return this.elementProperties.get(t)??Rt}static _$Ei(){if(this.hasOwnProperty(me("elementProperties")))return;let t=Vo(this);t.finalize(),t.l!==void 0&&(this.l=[...t.l]),this.elementProperties=new Map(t.elementProperties)}static finalize(){if(this.hasOwnProperty(me("finalized")))return;if(this.finalized=!0,this._$Ei(),this.hasOwnProperty(me("properties"))){let e=this.properties,o=[...Bo(e),...Fo(e)];for(let r of o)this.createProperty(r,e[r])}let t=this[Symbol.metadata];if(t!==null){let e=litPropertyMetadata.get(t);if(e!==void 0)for(let[o,r]of e)this.elementProperties.set(o,r)}this._$Eh=new Map;for(let[e,o]of this.elementProperties){let r=this._$Eu(e,o);r!==void 0&&this._$Eh.set(r,e)}this.elementStyles=this.finalizeStyles(this.styles)}static finalizeStyles(t){let e=[];if(Array.isArray(t)){let o=new Set(t.flat(1/0).reverse());for(let r of o)e.unshift(it(r))}else t!==void 0&&e.push(it(t));return e}static _$Eu(t,e){let o=e.attribute;return o===!1?void 0:typeof o=="string"?o:typeof t=="string"?t.toLowerCase():void 0}constructor(){super(),this._$Ep=void 0,this.isUpdatePending=!1,this.hasUpdated=!1,this._$Em=null,this._$Ev()}_$Ev(){this._$ES=new Promise(t=>this.enableUpdating=t),this._$AL=new Map,this._$E_(),this.requestUpdate(),this.constructor.l?.forEach(t=>t(this))}addController(t){(this._$EO??=new Set).add(t),this.renderRoot!==void 0&&this.isConnected&&t.hostConnected?.()}removeController(t){this._$EO?.delete(t)}_$E_(){let t=new Map,e=this.constructor.elementProperties;for(let o of e.keys())this.hasOwnProperty(o)&&(t.set(o,this[o]),delete this[o]);t.size>0&&(this._$Ep=t)}createRenderRoot(){let t=this.shadowRoot??this.attachShadow(this.constructor.shadowRootOptions);return Pt(t,this.constructor.elementStyles),t}connectedCallback(){this.renderRoot??=this.createRenderRoot(),this.enableUpdating(!0),this._$EO?.forEach(t=>t.hostConnected?.())}enableUpdating(t){}disconnectedCallback(){this._$EO?.forEach(t=>t.hostDisconnected?.())}attributeChangedCallback(t,e,o){this._$AK(t,o)}_$ET(t,e){let o=this.constructor.elementProperties.get(t),r=this.constructor._$Eu(t,o);if(r!==void 0&&o.reflect===!0){let n=(o.converter?.toAttribute!==void 0?o.converter:fe).toAttribute(e,o.type);this._$Em=t,n==null?this.removeAttribute(r):this.setAttribute(r,n),this._$Em=null}}_$AK(t,e){let o=this.constructor,r=o._$Eh.get(t);if(r!==void 0&&this._$Em!==r){let n=o.getPropertyOptions(r),i=typeof n.converter=="function"?{fromAttribute:n.converter}:n.converter?.fromAttribute!==void 0?n.converter:fe;this._$Em=r;let l=i.fromAttribute(e,n.type);this[r]=l??this._$Ej?.get(r)??l,this._$Em=null}}requestUpdate(t,e,o,r=!1,n){if(t!==void 0){let i=this.constructor;if(r===!1&&(n=this[t]),o??=i.getPropertyOptions(t),!((o.hasChanged??Pe)(n,e)||o.useDefault&&o.reflect&&n===this._$Ej?.get(t)&&!this.hasAttribute(i._$Eu(t,o))))return;this.C(t,e,o)}this.isUpdatePending===!1&&(this._$ES=this._$EP())}C(t,e,{useDefault:o,reflect:r,wrapped:n},i){o&&!(this._$Ej??=new Map).has(t)&&(this._$Ej.set(t,i??e??this[t]),n!==!0||i!==void 0)||(this._$AL.has(t)||(this.hasUpdated||o||(e=void 0),this._$AL.set(t,e)),r===!0&&this._$Em!==t&&(this._$Eq??=new Set).add(t))}async _$EP(){this.isUpdatePending=!0;try{await this._$ES}catch(e){Promise.reject(e)}let t=this.scheduleUpdate();return t!=null&&await t,!this.isUpdatePending}scheduleUpdate(){return this.performUpdate()}performUpdate(){if(!this.isUpdatePending)return;if(!this.hasUpdated){if(this.renderRoot??=this.createRenderRoot(),this._$Ep){for(let[r,n]of this._$Ep)this[r]=n;this._$Ep=void 0}let o=this.constructor.elementProperties;if(o.size>0)for(let[r,n]of o){let{wrapped:i}=n,l=this[r];i!==!0||this._$AL.has(r)||l===void 0||this.C(r,void 0,n,l)}}let t=!1,e=this._$AL;try{t=this.shouldUpdate(e),t?(this.willUpdate(e),this._$EO?.forEach(o=>o.hostUpdate?.()),this.update(e)):this._$EM()}catch(o){throw t=!1,this._$EM(),o}t&&this._$AE(e)}willUpdate(t){}_$AE(t){this._$EO?.forEach(e=>e.hostUpdated?.()),this.hasUpdated||(this.hasUpdated=!0,this.firstUpdated(t)),this.updated(t)}_$EM(){this._$AL=new Map,this.isUpdatePending=!1}get updateComplete(){return this.getUpdateComplete()}getUpdateComplete(){return this._$ES}shouldUpdate(t){return!0}update(t){this._$Eq&&=this._$Eq.forEach(e=>this._$ET(e,this[e])),this._$EM()}updated(t){}firstUpdated(t){}};N.elementStyles=[],N.shadowRootOptions={mode:"open"},N[me("elementProperties")]=new Map,N[me("finalized")]=new Map,Wo?.({ReactiveElement:N}),(Ee.reactiveElementVersions??=[]).push("2.1.2");var lt=globalThis,Ot=s=>s,Ce=lt.trustedTypes,Lt=Ce?Ce.createPolicy("lit-html",{createHTML:s=>s}):void 0,ct="$lit$",M=`lit$${Math.random().toFixed(9).slice(2)}$`,dt="?"+M,Go=`<${dt}>`,W=document,ye=()=>W.createComment(""),be=s=>s===null||typeof s!="object"&&typeof s!="function",pt=Array.isArray,zt=s=>pt(s)||typeof s?.[Symbol.iterator]=="function",at=`[ 	
\f\r]`,ge=/<(?:(!--|\/[^a-zA-Z])|(\/?[a-zA-Z][^>\s]*)|(\/?$))/g,jt=/-->/g,Nt=/>/g,V=RegExp(`>|${at}(?:([^\\s"'>=/]+)(${at}*=${at}*(?:[^ 	
\f\r"'\`<>=]|("|')|))|$)`,"g"),Mt=/'/g,Dt=/"/g,It=/^(?:script|style|textarea|title)$/i,ut=s=>(t,...e)=>({_$litType$:s,strings:t,values:e}),c=ut(1),zr=ut(2),Ir=ut(3),C=Symbol.for("lit-noChange"),u=Symbol.for("lit-nothing"),Ut=new WeakMap,K=W.createTreeWalker(W,129);function Ht(s,t){if(!pt(s)||!s.hasOwnProperty("raw"))throw Error("invalid template strings array");return Lt!==void 0?Lt.createHTML(t):t}var qt=(s,t)=>{let e=s.length-1,o=[],r,n=t===2?"<svg>":t===3?"<math>":"",i=ge;for(let l=0;l<e;l++){let a=s[l],d,h,p=-1,m=0;for(;m<a.length&&(i.lastIndex=m,h=i.exec(a),h!==null);)m=i.lastIndex,i===ge?h[1]==="!--"?i=jt:h[1]!==void 0?i=Nt:h[2]!==void 0?(It.test(h[2])&&(r=RegExp("</"+h[2],"g")),i=V):h[3]!==void 0&&(i=V):i===V?h[0]===">"?(i=r??ge,p=-1):h[1]===void 0?p=-2:(p=i.lastIndex-h[2].length,d=h[1],i=h[3]===void 0?V:h[3]==='"'?Dt:Mt):i===Dt||i===Mt?i=V:i===jt||i===Nt?i=ge:(i=V,r=void 0);let g=i===V&&s[l+1].startsWith("/>")?" ":"";n+=i===ge?a+Go:p>=0?(o.push(d),a.slice(0,p)+ct+a.slice(p)+M+g):a+M+(p===-2?l:g)}return[Ht(s,n+(s[e]||"<?>")+(t===2?"</svg>":t===3?"</math>":"")),o]},ve=class s{constructor({strings:t,_$litType$:e},o){let r;this.parts=[];let n=0,i=0,l=t.length-1,a=this.parts,[d,h]=qt(t,e);if(this.el=s.createElement(d,o),K.currentNode=this.el.content,e===2||e===3){let p=this.el.content.firstChild;p.replaceWith(...p.childNodes)}for(;(r=K.nextNode())!==null&&a.length<l;){if(r.nodeType===1){if(r.hasAttributes())for(let p of r.getAttributeNames())if(p.endsWith(ct)){let m=h[i++],g=r.getAttribute(p).split(M),y=/([.?@])?(.*)/.exec(m);a.push({type:1,index:n,name:y[2],strings:g,ctor:y[1]==="."?Oe:y[1]==="?"?Le:y[1]==="@"?je:Q}),r.removeAttribute(p)}else p.startsWith(M)&&(a.push({type:6,index:n}),r.removeAttribute(p));if(It.test(r.tagName)){let p=r.textContent.split(M),m=p.length-1;if(m>0){r.textContent=Ce?Ce.emptyScript:"";for(let g=0;g<m;g++)r.append(p[g],ye()),K.nextNode(),a.push({type:2,index:++n});r.append(p[m],ye())}}}else if(r.nodeType===8)if(r.data===dt)a.push({type:2,index:n});else{let p=-1;for(;(p=r.data.indexOf(M,p+1))!==-1;)a.push({type:7,index:n}),p+=M.length-1}n++}}static createElement(t,e){let o=W.createElement("template");return o.innerHTML=t,o}};function G(s,t,e=s,o){if(t===C)return t;let r=o!==void 0?e._$Co?.[o]:e._$Cl,n=be(t)?void 0:t._$litDirective$;return r?.constructor!==n&&(r?._$AO?.(!1),n===void 0?r=void 0:(r=new n(s),r._$AT(s,e,o)),o!==void 0?(e._$Co??=[])[o]=r:e._$Cl=r),r!==void 0&&(t=G(s,r._$AS(s,t.values),r,o)),t}var Re=class{constructor(t,e){this._$AV=[],this._$AN=void 0,this._$AD=t,this._$AM=e}get parentNode(){return this._$AM.parentNode}get _$AU(){return this._$AM._$AU}u(t){let{el:{content:e},parts:o}=this._$AD,r=(t?.creationScope??W).importNode(e,!0);K.currentNode=r;let n=K.nextNode(),i=0,l=0,a=o[0];for(;a!==void 0;){if(i===a.index){let d;a.type===2?d=new te(n,n.nextSibling,this,t):a.type===1?d=new a.ctor(n,a.name,a.strings,this,t):a.type===6&&(d=new Ne(n,this,t)),this._$AV.push(d),a=o[++l]}i!==a?.index&&(n=K.nextNode(),i++)}return K.currentNode=W,r}p(t){let e=0;for(let o of this._$AV)o!==void 0&&(o.strings!==void 0?(o._$AI(t,o,e),e+=o.strings.length-2):o._$AI(t[e])),e++}},te=class s{get _$AU(){return this._$AM?._$AU??this._$Cv}constructor(t,e,o,r){this.type=2,this._$AH=u,this._$AN=void 0,this._$AA=t,this._$AB=e,this._$AM=o,this.options=r,this._$Cv=r?.isConnected??!0}get parentNode(){let t=this._$AA.parentNode,e=this._$AM;return e!==void 0&&t?.nodeType===11&&(t=e.parentNode),t}get startNode(){return this._$AA}get endNode(){return this._$AB}_$AI(t,e=this){t=G(this,t,e),be(t)?t===u||t==null||t===""?(this._$AH!==u&&this._$AR(),this._$AH=u):t!==this._$AH&&t!==C&&this._(t):t._$litType$!==void 0?this.$(t):t.nodeType!==void 0?this.T(t):zt(t)?this.k(t):this._(t)}O(t){return this._$AA.parentNode.insertBefore(t,this._$AB)}T(t){this._$AH!==t&&(this._$AR(),this._$AH=this.O(t))}_(t){this._$AH!==u&&be(this._$AH)?this._$AA.nextSibling.data=t:this.T(W.createTextNode(t)),this._$AH=t}$(t){let{values:e,_$litType$:o}=t,r=typeof o=="number"?this._$AC(t):(o.el===void 0&&(o.el=ve.createElement(Ht(o.h,o.h[0]),this.options)),o);if(this._$AH?._$AD===r)this._$AH.p(e);else{let n=new Re(r,this),i=n.u(this.options);n.p(e),this.T(i),this._$AH=n}}_$AC(t){let e=Ut.get(t.strings);return e===void 0&&Ut.set(t.strings,e=new ve(t)),e}k(t){pt(this._$AH)||(this._$AH=[],this._$AR());let e=this._$AH,o,r=0;for(let n of t)r===e.length?e.push(o=new s(this.O(ye()),this.O(ye()),this,this.options)):o=e[r],o._$AI(n),r++;r<e.length&&(this._$AR(o&&o._$AB.nextSibling,r),e.length=r)}_$AR(t=this._$AA.nextSibling,e){for(this._$AP?.(!1,!0,e);t!==this._$AB;){let o=Ot(t).nextSibling;Ot(t).remove(),t=o}}setConnected(t){this._$AM===void 0&&(this._$Cv=t,this._$AP?.(t))}},Q=class{get tagName(){return this.element.tagName}get _$AU(){return this._$AM._$AU}constructor(t,e,o,r,n){this.type=1,this._$AH=u,this._$AN=void 0,this.element=t,this.name=e,this._$AM=r,this.options=n,o.length>2||o[0]!==""||o[1]!==""?(this._$AH=Array(o.length-1).fill(new String),this.strings=o):this._$AH=u}_$AI(t,e=this,o,r){let n=this.strings,i=!1;if(n===void 0)t=G(this,t,e,0),i=!be(t)||t!==this._$AH&&t!==C,i&&(this._$AH=t);else{let l=t,a,d;for(t=n[0],a=0;a<n.length-1;a++)d=G(this,l[o+a],e,a),d===C&&(d=this._$AH[a]),i||=!be(d)||d!==this._$AH[a],d===u?t=u:t!==u&&(t+=(d??"")+n[a+1]),this._$AH[a]=d}i&&!r&&this.j(t)}j(t){t===u?this.element.removeAttribute(this.name):this.element.setAttribute(this.name,t??"")}},Oe=class extends Q{constructor(){super(...arguments),this.type=3}j(t){this.element[this.name]=t===u?void 0:t}},Le=class extends Q{constructor(){super(...arguments),this.type=4}j(t){this.element.toggleAttribute(this.name,!!t&&t!==u)}},je=class extends Q{constructor(t,e,o,r,n){super(t,e,o,r,n),this.type=5}_$AI(t,e=this){if((t=G(this,t,e,0)??u)===C)return;let o=this._$AH,r=t===u&&o!==u||t.capture!==o.capture||t.once!==o.once||t.passive!==o.passive,n=t!==u&&(o===u||r);r&&this.element.removeEventListener(this.name,this,o),n&&this.element.addEventListener(this.name,this,t),this._$AH=t}handleEvent(t){typeof this._$AH=="function"?this._$AH.call(this.options?.host??this.element,t):this._$AH.handleEvent(t)}},Ne=class{constructor(t,e,o){this.element=t,this.type=6,this._$AN=void 0,this._$AM=e,this.options=o}get _$AU(){return this._$AM._$AU}_$AI(t){G(this,t)}},Bt={M:ct,P:M,A:dt,C:1,L:qt,R:Re,D:zt,V:G,I:te,H:Q,N:Le,U:je,B:Oe,F:Ne},Qo=lt.litHtmlPolyfillSupport;Qo?.(ve,te),(lt.litHtmlVersions??=[]).push("3.3.3");var Me=(s,t,e)=>{let o=e?.renderBefore??t,r=o._$litPart$;if(r===void 0){let n=e?.renderBefore??null;o._$litPart$=r=new te(t.insertBefore(ye(),n),n,void 0,e??{})}return r._$AI(s),r};var ht=globalThis,O=class extends N{constructor(){super(...arguments),this.renderOptions={host:this},this._$Do=void 0}createRenderRoot(){let t=super.createRenderRoot();return this.renderOptions.renderBefore??=t.firstChild,t}update(t){let e=this.render();this.hasUpdated||(this.renderOptions.isConnected=this.isConnected),super.update(t),this._$Do=Me(e,this.renderRoot,this.renderOptions)}connectedCallback(){super.connectedCallback(),this._$Do?.setConnected(!0)}disconnectedCallback(){super.disconnectedCallback(),this._$Do?.setConnected(!1)}render(){return C}};O._$litElement$=!0,O.finalized=!0,ht.litElementHydrateSupport?.({LitElement:O});var Zo=ht.litElementPolyfillSupport;Zo?.({LitElement:O});(ht.litElementVersions??=[]).push("4.2.2");var Yo={attribute:!0,type:String,converter:fe,reflect:!1,hasChanged:Pe},Jo=(s=Yo,t,e)=>{let{kind:o,metadata:r}=e,n=globalThis.litPropertyMetadata.get(r);if(n===void 0&&globalThis.litPropertyMetadata.set(r,n=new Map),o==="setter"&&((s=Object.create(s)).wrapped=!0),n.set(e.name,s),o==="accessor"){let{name:i}=e;return{set(l){let a=t.get.call(this);t.set.call(this,l),this.requestUpdate(i,a,s,!0,l)},init(l){return l!==void 0&&this.C(i,void 0,s,l),l}}}if(o==="setter"){let{name:i}=e;return function(l){let a=this[i];t.call(this,l),this.requestUpdate(i,a,s,!0,l)}}throw Error("Unsupported decorator location: "+o)};function Z(s){return(t,e)=>typeof e=="object"?Jo(s,t,e):((o,r,n)=>{let i=r.hasOwnProperty(n);return r.constructor.createProperty(n,o),i?Object.getOwnPropertyDescriptor(r,n):void 0})(s,t,e)}function D(s){return Z({...s,state:!0,attribute:!1})}var Y=(s,t,e)=>(e.configurable=!0,e.enumerable=!0,Reflect.decorate&&typeof t!="object"&&Object.defineProperty(s,t,e),e);function Ft(s,t){return(e,o,r)=>{let n=i=>i.renderRoot?.querySelector(s)??null;if(t){let{get:i,set:l}=typeof o=="object"?e:r??(()=>{let a=Symbol();return{get(){return this[a]},set(d){this[a]=d}}})();return Y(e,o,{get(){let a=i.call(this);return a===void 0&&(a=n(this),(a!==null||this.hasUpdated)&&l.call(this,a)),a}})}return Y(e,o,{get(){return n(this)}})}}var De={ATTRIBUTE:1,CHILD:2,PROPERTY:3,BOOLEAN_ATTRIBUTE:4,EVENT:5,ELEMENT:6},oe=s=>(...t)=>({_$litDirective$:s,values:t}),U=class{constructor(t){}get _$AU(){return this._$AM._$AU}_$AT(t,e,o){this._$Ct=t,this._$AM=e,this._$Ci=o}_$AS(t,e){return this.update(t,e)}update(t,e){return this.render(...e)}};var{I:Xo}=Bt,Vt=s=>s;var Kt=()=>document.createComment(""),re=(s,t,e)=>{let o=s._$AA.parentNode,r=t===void 0?s._$AB:t._$AA;if(e===void 0){let n=o.insertBefore(Kt(),r),i=o.insertBefore(Kt(),r);e=new Xo(n,i,s,s.options)}else{let n=e._$AB.nextSibling,i=e._$AM,l=i!==s;if(l){let a;e._$AQ?.(s),e._$AM=s,e._$AP!==void 0&&(a=s._$AU)!==i._$AU&&e._$AP(a)}if(n!==r||l){let a=e._$AA;for(;a!==n;){let d=Vt(a).nextSibling;Vt(o).insertBefore(a,r),a=d}}}return e},z=(s,t,e=s)=>(s._$AI(t,e),s),er={},Ue=(s,t=er)=>s._$AH=t,Wt=s=>s._$AH,ze=s=>{s._$AR(),s._$AA.remove()};var Ie=oe(class extends U{constructor(){super(...arguments),this.key=u}render(s,t){return this.key=s,t}update(s,[t,e]){return t!==this.key&&(Ue(s),this.key=t),e}});var tr="run_once",He=class{constructor(t,e){this.hass=t;this.locale=e}ask(t,e){return this.send(`run_once/${t}`,e)}createCloudAddress(t){return this.send("cloud/cloudhook/create",{webhook_id:t})}resetBreaker(t){return this.callAction("reset_breaker",{breaker:t})}protect(t,e){return this.callAction("protect",{entity_id:t,...e})}async unprotect(t){let o=(await this.send("config/entity_registry/get",{entity_id:t})).labels.filter(r=>r!==tr);await this.send("config/entity_registry/update",{entity_id:t,labels:o})}async texts(t){let e=await this.hass.loadBackendTranslation(t,"run_once");return(o,r)=>e(`component.run_once.${t}.${o}`,r)}async explain(t){let e=t;return e.message?e.translation_domain!=="run_once"||!e.translation_key?e.message:(await this.texts("exceptions"))(`${e.translation_key}.message`,e.translation_placeholders)||e.message:this.locale.t("lost")}callAction(t,e){return this.send("call_service",{domain:"run_once",service:t,service_data:e})}send(t,e){return this.hass.connection.sendMessagePromise({type:t,...e})}};function Gt(s,t){return s?.locale!==t.locale||s.config!==t.config||s.user!==t.user}function x(s,t){customElements.get(s)||customElements.define(s,t)}var Qt={"automations.none":"There are no automations yet.","automations.create":"Create one under Settings. It will then be here, with a switch that protects it.","automation.gone":"This automation or script no longer exists.","start.title":"Start with one automation that matters","start.text":"Turn on its switch. Run Once then stops its duplicates, retries what fails, and tells you when something did not happen. You need not edit it, and the switch undoes it.","protect.named":"Protect {title}",protected:"Protected","protected.not":"Not protected","protected.by_steps":"Protected by its own steps or its blueprint","protected.by_trigger":"Protected by its trigger, with the default settings","protected.no_id":"It has no id, so it cannot be protected. Add an id to its YAML, and reload.",last_30_days:"Last 30 days",today:"Today","tally.none":"No runs","tally.done":["1 done","{count} done"],"tally.failed":["1 failed or in doubt","{count} failed or in doubt"],"tally.other":["1 other","{count} others"]};var Zt={"breakers.none":"No breakers","breakers.none.hint":"A breaker stops an automation for a while after several failures in a row. Ask for one in the automation's settings.","state.closed":"Closed: work passes","state.open":"Open: work is stopped","state.half_open":"Half open: the next run is a test","state.paused":"Paused",failures:["1 failure","{count} failures"],next_probe:"next test {time}",reset:"Reset",pause:"Pause",resume:"Resume"};var Yt={"diagnose.title":"Does it run twice?","diagnose.again":"Check again","diagnose.nothing":"Its recent runs show no repeat.","finding.times":["seen once","seen {count} times"],"cure.apply":"Apply the cure",compare:"Compare the two",run:"Run {number}"};var Jt={"card.description":"Counts of dead letters, waiting work and duplicates, and the breakers that stop work.","card.more":["and 1 more","and {count} more"],automations:"Automations",history:"History",letters:"Dead letters",breakers:"Breakers",webhooks:"Webhooks",waiting:"Waiting",duplicates:"Duplicates",loading:"Loading…",back:"Back",cancel:"Cancel",dismiss:"Dismiss",lost:"The connection was lost before the answer came. Check the result before you try again.","problem.closed":"Run Once is not running. It is starting or reloading, or it has been disabled.","problem.disconnected":"There is no connection to Home Assistant.","problem.unreachable":"Run Once cannot reach its database.","problem.disk_full":"The disk of Run Once's database is full.","problem.read_only":"Run Once cannot write to its database.","problem.damaged":"Run Once's database is damaged.","problem.no_driver":"Run Once cannot install its PostgreSQL driver.","problem.moving":"Run Once cannot move its records out of the old database.","problem.wrong_password":"PostgreSQL refuses Run Once's password.","problem.newer":"Run Once's database is from a newer release.","problem.replaced":"Run Once's database has lost its records.",outage:"Some events, such as those with a key of yours, wait until it is back.","open.automation":"Open automation","open.script":"Open script","open.trace":"Open trace","open.repairs":"Open Repairs","open.breakers":"Show the breakers","open.history":"Show its history","search.key":"Search keys and errors","search.name":"Search by name",no_match:"Nothing matches.","scope.all":"All automations",reason:"Cause","reason.all":"All causes",outcome:"Result","outcome.all":"All results","page.range":"{from}–{to} of {total}","page.first":"First page","page.previous":"Previous page","page.next":"Next page","page.last":"Last page",attempts:"Attempts",automation:"Automation",context:"Context",data:"Data",differs:"differs",digest:"Data hash",error:"Error",latest_error:"Latest error",repeats:"A replay repeats",first_error:"First error",instance:"Instance",key:"Key",mode:"Mode",payload:"Event data","payload.cut":"The data is cut short here. The action run_once.list_dead_letters gives all of it.",script:"Script",step:"Step","step.at":"{action} (step {place})",time:"Time",trigger:"Trigger",trigger_id:"Trigger ID"};var Xt={"history.none":"Nothing has run yet.","history.none.hint":"Each run of a protected automation will be here.","history.limits":"The history keeps 30 days, and 100,000 operations at most.","operation.gone":"This operation is not in the history.","attempts.count":["1 attempt","{count} attempts"],"duplicates.count":["1 duplicate","{count} duplicates"],"outcome.done":"Done","outcome.waiting":"Waiting","outcome.failed":"Failed","outcome.in_doubt":"In doubt","outcome.expired":"Too late","outcome.rejected":"Rejected","outcome.bad_key":"Bad key","outcome.conflict":"Conflict","outcome.undeliverable":"Could not start","outcome.resolved":"Marked done","outcome.discarded":"Discarded","outcome.replaced":"Replaced","outcome.switched_off":"Switched off","outcome.timed_out":"Timed out","outcome.released":"Nothing to do","outcome.moved":"Moved",timeline:"Timeline","timeline.none":"The history has no steps for it.",arrived:"The event arrived","attempt.number":"Attempt {number}","result.done":"Done","result.sent":"Sent to the device","result.failed":"Failed","result.in_doubt":"In doubt","result.unavailable":"Its target was unavailable","result.ignored":"Failed, and the run went on","result.expired":"Too late, so it was left out","result.dropped":"Not started, because it was already running","result.timed_out":"Timed out","result.replaced":"A newer command took over","duplicate.stopped":"A duplicate was stopped","duplicate.different":"It carried other data. If these were two real events, the key must tell them apart.","duplicate.first":"First","duplicate.this":"Duplicate","duplicates.more":["1 other duplicate was stopped","{count} other duplicates were stopped"],"waiting.due":"Goes on at {time}","waiting.deadline":"Gives up at {time}",running:"Running","waits_for.retry":"Waiting for its next attempt","waits_for.outage":"Waiting for its destination to work again","waits_for.turn":"Waiting for its turn","waits_for.breaker":"Waiting for its breaker","waits_for.entity":"Waiting for a device","waits_for.wait":"In a delay or a wait"};var eo={letter:"This was not done","letters.none":"No dead letters","letters.none.hint":"Work that fails for good, or that may not have happened, waits here for you.","letters.count":["1 dead letter","{count} dead letters"],"letters.show_all":"Show all {count}",retrying:"Retrying","retrying.hint":"Run Once is still trying it by itself.","meaning.failed":"It failed, and the failed step took no effect.","meaning.in_doubt":"A step began, and nobody knows whether it took effect. Check for yourself, then answer.","meaning.expired":"Its time ran out before it could be done.","meaning.rejected":"Its breaker did not let it through.","meaning.bad_key":"The event gave no usable key, so nothing acted.","meaning.conflict":"Its key had been used with another payload, so nothing acted.","meaning.undeliverable":"Its automation could not be started again.","obstacle.missing":"Its automation or script no longer exists, or is not valid.","obstacle.unknown_internals":"Run Once cannot steer the runs of this Home Assistant version.","obstacle.off":"Its automation is switched off.","obstacle.conditions":"The conditions of its automation no longer hold.","obstacle.mode":"Its automation or script was already running, and its mode allows no more.","obstacle.error":"Its run failed before it reached the claim.","obstacle.stopped":"Its run ended before it reached the claim.","doubt.question":"Did it happen?","doubt.happened":"It happened","doubt.happened.effect":"Marks it done. Nothing runs.","doubt.happened.resume":"Marks this step done, and runs the steps after it.","doubt.not":"It did not: do it now","doubt.not.effect":"Runs it from this step on, and skips the automation's conditions.","doubt.not.restart":"It cannot go on from this step, so it starts again and repeats the steps that were done. It skips the automation's conditions.","doubt.forget":"Forget it",replay:"Replay",resolve:"Mark done",discard:"Discard",force:"Force replay","all.replay":"Replay all","all.resolve":"Mark all done","all.discard":"Discard all","confirm.replay":["Replay this dead letter?","Replay {count} dead letters?"],"confirm.resolve":["Mark this dead letter done?","Mark {count} dead letters done?"],"confirm.discard":["Discard this dead letter?","Discard {count} dead letters?"],"confirm.force":["Force the replay of this dead letter?","Force the replay of {count} dead letters?"],"explain.replay":"The saved event goes through its automation again. Steps that are done are not repeated.","explain.resolve":"This records that the work did happen. Nothing runs, and the saved event is deleted.","explain.discard":"The work is given up, and the saved event is deleted. This cannot be undone.","explain.force":"A forced replay skips the automation's conditions. It also runs if the work has been done or replaced since. If finished steps have been edited, it repeats them.","warn.in_doubt":"These may have taken effect. Those that could act twice are left, and you are asked about them next.","force.in_doubt":"This may act twice. Force it only if you have checked that the work did not happen.","force.replaced":"This carries out an old command after a newer one, and may undo it.","force.pair":"This makes the failed call, and then the calls that followed it a second time.","force.touched":"This may undo what a person or an automation has done since.","force.done_since":"The work has been done, so this will act twice.","force.conditions":"The conditions do not hold now. Force it only if the work is still wanted.","replay.running":["Running…","Replaying: {ended} of {count} have ended."],"replay.done":["It ran, and is done.","{count} ran, and are done."],"replay.setback":"It failed again, and is being retried: {error}","replay.closed":["1 letter was closed in another way.","{count} letters were closed in another way."],"replay.failed":["1 letter is still not done: {error}","{count} letters are still not done. For example: {error}"],"done.resolve":["1 letter marked done.","{count} letters marked done."],"done.discard":["1 letter discarded.","{count} letters discarded."],"skipped.replay":["1 letter was not replayed.","{count} letters were not replayed."],"skipped.resolve":["1 letter was not marked done.","{count} letters were not marked done."],"skipped.discard":["1 letter was not discarded.","{count} letters were not discarded."],"why.unknown":"The record no longer exists.","why.closed":"The work had already been done or discarded.","why.in_progress":"An attempt is under way or waiting.","why.not_replayable":"No trigger was saved, so there is nothing to replay. Send the event again yourself.","why.breaker":"The breaker is open or paused. Reset or resume it first.","why.in_doubt":"The work may have taken effect, and there is no verification to tell.","why.replaced":"A newer command has been given for the same subject.","why.pair":"A later step may have undone the failed step, so these calls would be made again:","why.touched":"Since then, these have been changed or have got another command:","why.done_since":"The same key has been done since."};var to={settings:"Settings","settings.hint":"None is needed. An empty field has its default.","key.hint":"A template that gives the same value for two events that are the same, such as {example}.","period.none":"No limit","period.hour":"Hour","period.day":"Day","period.week":"Week","period.month":"Month",unit:"Unit","unit.seconds":"seconds","unit.minutes":"minutes","unit.hours":"hours","unit.days":"days","unit.forever":"forever",save:"Save",save_and_protect:"Save and protect",saved:"Saved."};var oo={"webhooks.none":"No webhooks","webhooks.none.hint":"A webhook is an address at which another service tells your home that something happened. Give an automation the trigger “Webhook with an answer”, and its address will be here.","webhooks.secret":"Paste an address into the service that should start the automation. Keep it private: whoever knows it can send to it.","webhook.off":"Switched off","webhook.invalid":"Not working: the automation has a mistake","webhook.forwards":"Forwards to {to}","webhook.local":"From your own network only","webhook.anywhere":"From anywhere","webhook.signed":"The sender needs the secret","webhook.unsigned":"No secret is needed","webhook.no_url":"This is the address in your browser, and the sender may not reach it. Set the right one under Settings > System > Network.","webhook.no_cloud":"Or sign in to Home Assistant Cloud, which can give this webhook an address.","webhook.cloud":"Address through Home Assistant Cloud","webhook.cloud.create":"Get an address from Home Assistant Cloud","webhook.quiet":"No event has come since Home Assistant started.","webhook.taken":"Last event: {time}.","webhook.refused":"Last turned away: {time}.","webhook.refusal.unknown":"It came from outside your network. To allow that, switch off “Local senders only” in the automation.","webhook.refusal.unsigned":"It came without the secret. Enter the secret in the sending service. If it is there already, fill in “Header with the secret” in the automation.","webhook.refusal.wrong_signature":"Its secret did not match. Enter the same secret in the automation and in the sending service.","webhook.refusal.stale_signature":"It was signed too long ago. Check the clocks of Home Assistant and of the sender.","webhook.refusal.bad_body":"Its content could not be read. The sender was told why.","webhook.refusal.too_large":"It was larger than 1 MB.","webhook.refusal.too_slow":"It took too long to arrive.",address:"Address",copy:"Copy",copied:"Copied"};var mt={...Qt,...Zt,...Yt,...Jt,...Xt,...eo,...to,...oo};var ro={"automations.none":"Todavía no hay automatizaciones.","automations.create":"Crea una en Configuración. Después aparecerá aquí, con un interruptor para protegerla.","automation.gone":"Esta automatización o este script ya no existe.","start.title":"Empieza por una automatización importante","start.text":"Activa su interruptor. Run Once detendrá sus duplicados, reintentará lo que falle y te avisará cuando algo no se haya hecho. No hace falta editarla, y el interruptor lo deshace.","protect.named":"Proteger {title}",protected:"Con protección","protected.not":"Sin protección","protected.by_steps":"Con la protección de sus propios pasos o de su plano","protected.by_trigger":"Con la protección de su desencadenante y los ajustes predeterminados","protected.no_id":"No tiene id, así que no se puede proteger. Añade un id a su YAML y recarga.",last_30_days:"Últimos 30 días",today:"Hoy","tally.none":"Sin ejecuciones","tally.done":["1 hecha","{count} hechas"],"tally.failed":["1 fallida o en duda","{count} fallidas o en duda"],"tally.other":["1 con otro resultado","{count} con otro resultado"]};var so={"breakers.none":"No hay disyuntores","breakers.none.hint":"Un disyuntor detiene un rato una automatización tras varios fallos seguidos. Pide uno en los ajustes de la automatización.","state.closed":"Cerrado: el trabajo pasa","state.open":"Abierto: el trabajo se detiene","state.half_open":"Semiabierto: la próxima ejecución es una prueba","state.paused":"En pausa",failures:["1 fallo","{count} fallos"],next_probe:"próxima prueba: {time}",reset:"Restablecer",pause:"Pausar",resume:"Reanudar"};var no={"diagnose.title":"¿Se ejecuta dos veces?","diagnose.again":"Revisar","diagnose.nothing":"Sus últimas ejecuciones no muestran ninguna repetición.","finding.times":["visto 1 vez","visto {count} veces"],"cure.apply":"Aplicar la solución",compare:"Comparar las dos",run:"Ejecución {number}"};var io={"card.description":"Cuenta las cartas muertas, el trabajo en espera y los duplicados, y muestra los disyuntores que detienen trabajo.","card.more":["y 1 más","y {count} más"],automations:"Automatizaciones",history:"Historial",letters:"Cartas muertas",breakers:"Disyuntores",webhooks:"Webhooks",waiting:"En espera",duplicates:"Duplicados",loading:"Cargando…",back:"Atrás",cancel:"Cancelar",dismiss:"Cerrar",lost:"La conexión se perdió antes de la respuesta. Comprueba el resultado antes de volver a intentarlo.","problem.closed":"Run Once no está en marcha. Se está iniciando o recargando, o se ha deshabilitado.","problem.disconnected":"No hay conexión con Home Assistant.","problem.unreachable":"Run Once no puede acceder a su base de datos.","problem.disk_full":"El disco de la base de datos de Run Once está lleno.","problem.read_only":"Run Once no puede escribir en su base de datos.","problem.damaged":"La base de datos de Run Once está dañada.","problem.no_driver":"Run Once no puede instalar su controlador de PostgreSQL.","problem.moving":"Run Once no puede trasladar sus registros desde la base de datos anterior.","problem.wrong_password":"PostgreSQL rechaza la contraseña de Run Once.","problem.newer":"La base de datos de Run Once es de una versión más reciente.","problem.replaced":"La base de datos de Run Once ha perdido sus registros.",outage:"Algunos eventos, como los que tienen una clave tuya, esperan hasta que vuelva.","open.automation":"Abrir la automatización","open.script":"Abrir el script","open.trace":"Abrir la traza","open.repairs":"Abrir Reparaciones","open.breakers":"Ver los disyuntores","open.history":"Ver su historial","search.key":"Buscar claves y errores","search.name":"Buscar por nombre",no_match:"Nada coincide.","scope.all":"Origen: todos",reason:"Causa","reason.all":"Causa: todas",outcome:"Resultado","outcome.all":"Estado: todos","page.range":"{from}–{to} de {total}","page.first":"Primera página","page.previous":"Página anterior","page.next":"Página siguiente","page.last":"Última página",attempts:"Intentos",automation:"Automatización",context:"Contexto",data:"Datos",differs:"difiere",digest:"Hash de datos",error:"Error",latest_error:"Último error",repeats:"Un reenvío repite",first_error:"Primer error",instance:"Instancia",key:"Clave",mode:"Modo",payload:"Datos del evento","payload.cut":"Aquí los datos están recortados. La acción run_once.list_dead_letters los da completos.",script:"Script",step:"Paso","step.at":"{action} (paso {place})",time:"Hora",trigger:"Desencadenante",trigger_id:"ID del desencadenante"};var ao={"history.none":"Todavía no se ha ejecutado nada.","history.none.hint":"Aquí aparecerá cada ejecución de una automatización protegida.","history.limits":"El historial guarda 30 días, y 100.000 operaciones como máximo.","operation.gone":"Esta operación no está en el historial.","attempts.count":["1 intento","{count} intentos"],"duplicates.count":["1 duplicado","{count} duplicados"],"outcome.done":"Hecha","outcome.waiting":"En espera","outcome.failed":"Fallida","outcome.in_doubt":"En duda","outcome.expired":"Caducada","outcome.rejected":"Rechazada","outcome.bad_key":"Clave no válida","outcome.conflict":"Conflicto","outcome.undeliverable":"No se inició","outcome.resolved":"Marcada como hecha","outcome.discarded":"Descartada","outcome.replaced":"Sustituida","outcome.switched_off":"Desactivada","outcome.timed_out":"Espera agotada","outcome.released":"Nada que hacer","outcome.moved":"Trasladada",timeline:"Cronología","timeline.none":"El historial no tiene sus pasos.",arrived:"Llegó el evento","attempt.number":"Intento {number}","result.done":"Hecho","result.sent":"Enviado al dispositivo","result.failed":"Falló","result.in_doubt":"En duda","result.unavailable":"Su objetivo no estaba disponible","result.ignored":"Falló, y la ejecución siguió","result.expired":"Demasiado tarde, así que se omitió","result.dropped":"No se inició porque ya estaba en marcha","result.timed_out":"Se agotó la espera","result.replaced":"Lo sustituyó una orden más reciente","duplicate.stopped":"Se detuvo un duplicado","duplicate.different":"Traía otros datos. Si eran dos eventos reales, la clave debe distinguirlos.","duplicate.first":"Primero","duplicate.this":"Duplicado","duplicates.more":["Se detuvo otro duplicado","Se detuvieron otros {count} duplicados"],"waiting.due":"Continúa: {time}","waiting.deadline":"Se rinde: {time}",running:"En curso","waits_for.retry":"Espera su próximo intento","waits_for.outage":"Espera a que su destino vuelva a funcionar","waits_for.turn":"Espera su turno","waits_for.breaker":"Espera a su disyuntor","waits_for.entity":"Espera a un dispositivo","waits_for.wait":"En un retardo o una espera"};var lo={letter:"Esto no se hizo","letters.none":"No hay cartas muertas","letters.none.hint":"Aquí te espera el trabajo que falla del todo o que quizá no se hizo.","letters.count":["1 carta muerta","{count} cartas muertas"],"letters.show_all":"Ver las {count}",retrying:"Reintentando","retrying.hint":"Run Once sigue intentándolo por su cuenta.","meaning.failed":"Falló, y el paso fallido no tuvo efecto.","meaning.in_doubt":"Un paso empezó y no se sabe si tuvo efecto. Compruébalo y después responde.","meaning.expired":"Se acabó su plazo antes de que pudiera hacerse.","meaning.rejected":"Su disyuntor no la dejó pasar.","meaning.bad_key":"El evento no dio una clave válida, así que no se actuó.","meaning.conflict":"Su clave ya se había usado con otro contenido, así que no se actuó.","meaning.undeliverable":"No se pudo volver a iniciar su automatización.","obstacle.missing":"Su automatización o script ya no existe, o no es válido.","obstacle.unknown_internals":"Run Once no puede dirigir las ejecuciones de esta versión de Home Assistant.","obstacle.off":"Su automatización está desactivada.","obstacle.conditions":"Las condiciones de su automatización ya no se cumplen.","obstacle.mode":"Su automatización o script ya estaba en marcha, y su modo no admite más.","obstacle.error":"Su ejecución falló antes de reclamar la clave.","obstacle.stopped":"Su ejecución terminó antes de reclamar la clave.","doubt.question":"¿Se hizo?","doubt.happened":"Sí, se hizo","doubt.happened.effect":"La marca como hecha. No se ejecuta nada.","doubt.happened.resume":"Marca este paso como hecho y ejecuta los siguientes.","doubt.not":"No se hizo: hazlo ahora","doubt.not.effect":"La ejecuta desde este paso y se salta las condiciones de la automatización.","doubt.not.restart":"No puede seguir desde este paso, así que empieza de nuevo y repite los pasos ya hechos. Se salta las condiciones de la automatización.","doubt.forget":"Olvídalo",replay:"Reenviar",resolve:"Marcar hecha",discard:"Descartar",force:"Forzar el reenvío","all.replay":"Reenviar todas","all.resolve":"Marcar todas hechas","all.discard":"Descartar todas","confirm.replay":["¿Reenviar esta carta muerta?","¿Reenviar {count} cartas muertas?"],"confirm.resolve":["¿Marcar esta carta muerta como hecha?","¿Marcar {count} cartas muertas como hechas?"],"confirm.discard":["¿Descartar esta carta muerta?","¿Descartar {count} cartas muertas?"],"confirm.force":["¿Forzar el reenvío de esta carta muerta?","¿Forzar el reenvío de {count} cartas muertas?"],"explain.replay":"El evento guardado vuelve a pasar por su automatización. Los pasos ya hechos no se repiten.","explain.resolve":"Así queda registrado que el trabajo sí se hizo. No se ejecuta nada y el evento guardado se elimina.","explain.discard":"Se renuncia al trabajo y el evento guardado se elimina. No se puede deshacer.","explain.force":"Un reenvío forzado se salta las condiciones de la automatización. También se ejecuta si el trabajo ya se hizo o se sustituyó. Si se han editado pasos ya hechos, los repite.","warn.in_doubt":"Puede que ya hayan tenido efecto. Las que podrían actuar dos veces se dejan, y después se te pregunta por ellas.","force.in_doubt":"Esto puede actuar dos veces. Fuérzalo solo si has comprobado que el trabajo no se hizo.","force.replaced":"Esto ejecuta una orden antigua después de otra más reciente, y puede deshacerla.","force.pair":"Esto hace la llamada fallida, y después repite las llamadas que la siguieron.","force.touched":"Esto puede deshacer lo que una persona o una automatización ha hecho desde entonces.","force.done_since":"El trabajo ya se hizo, así que esto actuará dos veces.","force.conditions":"Ahora las condiciones no se cumplen. Fuérzalo solo si el trabajo todavía hace falta.","replay.running":["En curso…","Reenviando: han terminado {ended} de {count}."],"replay.done":["Se ejecutó y está hecha.","{count} se ejecutaron y están hechas."],"replay.setback":"Volvió a fallar y se está reintentando: {error}","replay.closed":["1 carta se cerró de otro modo.","{count} cartas se cerraron de otro modo."],"replay.failed":["1 carta sigue sin hacerse: {error}","{count} cartas siguen sin hacerse. Por ejemplo: {error}"],"done.resolve":["1 carta marcada como hecha.","{count} cartas marcadas como hechas."],"done.discard":["1 carta descartada.","{count} cartas descartadas."],"skipped.replay":["1 carta no se reenvió.","{count} cartas no se reenviaron."],"skipped.resolve":["1 carta no se marcó como hecha.","{count} cartas no se marcaron como hechas."],"skipped.discard":["1 carta no se descartó.","{count} cartas no se descartaron."],"why.unknown":"El registro ya no existe.","why.closed":"El trabajo ya se había hecho o descartado.","why.in_progress":"Hay un intento en curso o en espera.","why.not_replayable":"No se guardó el desencadenante, así que no hay nada que reenviar. Vuelve a enviar tú el evento.","why.breaker":"El disyuntor está abierto o en pausa. Restablécelo o reanúdalo primero.","why.in_doubt":"El trabajo puede haber tenido efecto, y no hay verificación que lo aclare.","why.replaced":"Se ha dado una orden más reciente para el mismo asunto.","why.pair":"Un paso posterior pudo deshacer el paso fallido, así que se repetirían estas llamadas:","why.touched":"Desde entonces, esto ha cambiado o ha recibido otra orden:","why.done_since":"La misma clave se ha completado desde entonces."};var co={settings:"Ajustes","settings.hint":"Ninguno es necesario. Un campo vacío usa su valor predeterminado.","key.hint":"Una plantilla que da el mismo valor para dos eventos iguales, como {example}.","period.none":"Sin límite","period.hour":"Hora","period.day":"Día","period.week":"Semana","period.month":"Mes",unit:"Unidad","unit.seconds":"segundos","unit.minutes":"minutos","unit.hours":"horas","unit.days":"días","unit.forever":"para siempre",save:"Guardar",save_and_protect:"Guardar y proteger",saved:"Guardado."};var po={"webhooks.none":"No hay webhooks","webhooks.none.hint":"Un webhook es una dirección en la que otro servicio avisa a tu casa de que ha pasado algo. Añade a una automatización el desencadenante «Webhook con respuesta», y su dirección aparecerá aquí.","webhooks.secret":"Pega la dirección en el servicio que deba iniciar la automatización. No la compartas: quien la conozca puede enviarle eventos.","webhook.off":"Desactivada","webhook.invalid":"No funciona: la automatización tiene un error","webhook.forwards":"Reenvía a {to}","webhook.local":"Solo desde tu red","webhook.anywhere":"Desde cualquier lugar","webhook.signed":"El remitente necesita el secreto","webhook.unsigned":"No hace falta ningún secreto","webhook.no_url":"Esta es la dirección de tu navegador, y puede que el remitente no la alcance. Define la correcta en Configuración > Sistema > Red.","webhook.no_cloud":"O inicia sesión en Home Assistant Cloud, que puede dar una dirección a este webhook.","webhook.cloud":"Dirección a través de Home Assistant Cloud","webhook.cloud.create":"Obtener una dirección de Home Assistant Cloud","webhook.quiet":"No ha llegado ningún evento desde que arrancó Home Assistant.","webhook.taken":"Último evento: {time}.","webhook.refused":"Último rechazado: {time}.","webhook.refusal.unknown":"Venía de fuera de tu red. Para permitirlo, desactiva «Solo remitentes locales» en la automatización.","webhook.refusal.unsigned":"Venía sin el secreto. Escríbelo en el servicio que envía. Si ya está, rellena «Cabecera con el secreto» en la automatización.","webhook.refusal.wrong_signature":"Su secreto no coincidía. Escribe el mismo secreto en la automatización y en el servicio que envía.","webhook.refusal.stale_signature":"Se firmó hace demasiado tiempo. Revisa los relojes de Home Assistant y del remitente.","webhook.refusal.bad_body":"No se pudo leer su contenido. Se le dijo al remitente por qué.","webhook.refusal.too_large":"Ocupaba más de 1 MB.","webhook.refusal.too_slow":"Tardó demasiado en llegar.",address:"Dirección",copy:"Copiar",copied:"Copiada"};var uo={...ro,...so,...no,...io,...ao,...lo,...co,...po};var or={en:mt,es:uo};function rr(s){return s==="system"?new Intl.DateTimeFormat(void 0,{hour:"numeric"}).resolvedOptions().hourCycle:{12:"h12",24:"h23"}[s]}function ho({locale:s,config:t}){let{language:e}=s,o=or[e.replace(/-.*/,"")]??mt,r=new Intl.NumberFormat(e),n=s.time_zone==="server"?t.time_zone:void 0,i=f=>new Intl.DateTimeFormat(e,{timeZone:n,...f}),l={hour:"numeric",minute:"2-digit",second:"2-digit",hourCycle:rr(s.time_format)},a={month:"short",day:"numeric"},d=i({}),h=i(l),p=i({...l,...a}),m=i({...l,...a,fractionalSecondDigits:3}),g=i({...a,timeZone:"UTC"});function y(f,b={}){return(typeof f=="string"?f:f[b.count===1?0:1]).replace(/{(\w+)}/g,(B,st)=>{let ue=b[st]??"";return typeof ue=="number"?r.format(ue):ue})}return{language:e,t:(f,...b)=>y(o[f],b[0]),word(f,b){let _=`${f}.${b}`;return _ in o?y(o[_]):b},number:f=>r.format(f),compare:new Intl.Collator(e,{numeric:!0}).compare,time(f){let b=new Date(f);return(d.format(b)===d.format()?h:p).format(b)},exactTime:f=>m.format(new Date(f)),day:f=>g.format(new Date(f))}}var we=s=>s??u;var sr=/^[0-7][0-9A-HJKMNP-TV-Z]{25}$/,nr={success:"check-circle-outline",info:"information-outline",warning:"alert-outline",error:"alert-circle-outline",neutral:"information-outline"};function k(s,t=""){return c`<ha-icon class=${t} icon="mdi:${s}" aria-hidden="true"></ha-icon>`}function I(s,t,e={}){let{look:o="",name:r,off:n=!1}=e;return c`<button
    type="button"
    class=${o}
    title=${we(r)}
    aria-label=${we(r)}
    aria-disabled=${n}
    @click=${n?u:t}
  >
    ${s}
  </button>`}function se(s,t,e){return I(k(s),e,{look:"round",name:t})}function mo(s,t,e,o=!1){return c`<button
    type="button"
    role="switch"
    aria-label=${s}
    aria-checked=${t}
    aria-disabled=${o}
    @click=${o?u:e}
  ></button>`}function S(s,t,e=u){return c`<div class="alert ${s}">
    ${k(nr[s])}
    <div>${t}</div>
    ${e}
  </div>`}function J(s,t){return c`<span class="badge ${t}">${s}</span>`}function $(s,t,e){return c`<div class="empty">
    ${k(s)}
    <p>${t}</p>
    ${e&&c`<small>${e}</small>`}
  </div>`}function T(...s){return s.filter(Boolean).join(" · ")}function P(s,...t){return c`<span class="lines"
    ><span>${s}</span> <small>${T(...t)}</small></span
  >`}function ne(s,t){return s.length>t?`${s.slice(0,t)}…`:s}function ft(s){return Array.isArray(s)?T(...s):s??void 0}function ie(s){let t=ft(s);return t&&sr.test(t)?void 0:t}function fo({t:s,word:t},e,o){let r=e!=="closed"&&e!=="disconnected",n=c`<p><a href="/config/repairs">${s("open.repairs")}</a></p>`,i=c`<p>${t("problem",e)}</p>
    ${r?c`<p>${s("outage")}</p>`:u} ${r&&o?n:u}`;return c`<div role="alert">${S(r?"error":"warning",i)}</div>`}var go="important",ir=" !"+go,yo=oe(class extends U{constructor(s){if(super(s),s.type!==De.ATTRIBUTE||s.name!=="style"||s.strings?.length>2)throw Error("The `styleMap` directive must be used in the `style` attribute and must be the only part in the attribute.")}render(s){return Object.keys(s).reduce((t,e)=>{let o=s[e];return o==null?t:t+`${e=e.includes("-")?e:e.replace(/(?:^(webkit|moz|ms|o)|)(?=[A-Z])/g,"-$&").toLowerCase()}:${o};`},"")}update(s,[t]){let{style:e}=s.element;if(this.ft===void 0)return this.ft=new Set(Object.keys(t)),this.render(t);for(let o of this.ft)t[o]==null&&(this.ft.delete(o),o.includes("-")?e.removeProperty(o):e[o]=null);for(let o in t){let r=t[o];if(r!=null){this.ft.add(o);let n=typeof r=="string"&&r.endsWith(ir);o.includes("-")||n?e.setProperty(o,n?r.slice(0,-11):r,n?go:""):e[o]=r}}return C}});var qe="/run-once",gt=["automations","history","letters","breakers","webhooks"];function bo(){return`${location.pathname}/`.startsWith(`${qe}/`)}function $e(){let[s,t]=location.pathname.slice(qe.length+1).split("/"),e=[...new URLSearchParams(location.search)].filter(([,n])=>n),o=Object.fromEntries(e),r=gt.find(n=>n===s);return r?{tab:r,id:t||void 0,params:o}:{tab:"automations",params:o}}function A(s,t={}){let e=Object.entries(t).filter(o=>!!o[1]);return`${qe}/${s}${e.length?"?":""}${new URLSearchParams(e).toString()}`}function ae(s,t){return`${qe}/${s}/${t}`}function yt({tab:s,params:t},e){let o=A(s,{...t,page:void 0,as_of:void 0,...e});history.replaceState(history.state,"",o),window.dispatchEvent(new CustomEvent("location-changed",{detail:{replace:!0}}))}function L({params:s},t){return/^[1-9]\d{0,6}$/.test(s.page??"")?(Number(s.page)-1)*t:0}function vo({entity_id:s,item_id:t}){let e=t?`edit/${encodeURIComponent(t)}`:`show/${s}`;return`/config/${H(s)}/${e}`}function wo({entity_id:s,item_id:t,run_id:e}){return!s||!t||!e?void 0:`${`/config/${H(s)}/trace/${encodeURIComponent(t)}`}?run_id=${encodeURIComponent(e)}`}function H(s){return s.startsWith("script.")?"script":"automation"}var ar=300,Be=["failed","in_doubt","expired","rejected","bad_key","conflict","undeliverable"],lr={done:"success",resolved:"success",sent:"info",waiting:"info",in_doubt:"warning",unavailable:"warning",failed:"error",expired:"error",rejected:"error",bad_key:"error",conflict:"error",undeliverable:"error"};function le(s){return lr[s]??"neutral"}function ce({word:s},t){return J(s("outcome",t),le(t))}function X({word:s},{error:t,obstacle:e}){return e?`${s("obstacle",e)} ${t}`.trim():t}function Fe({t:s},t){let o=t.place.split("/").filter(r=>/^\d+$/.test(r)).map(r=>Number(r)+1).join(".");return o?s("step.at",{action:t.action,place:o}):t.action}function Ve(s){let t=s.filter(([,e])=>e);return c`<dl>
    ${t.map(([e,o])=>c`<dt>${e}</dt>
          <dd>${o}</dd>`)}
  </dl>`}function Ke({t:s},t,e,o){let r=i=>c`<td>${ne(i,ar)}</td>`,n=([i,l],a)=>{let d=e.map(m=>l(m)??"–");if(d.every(m=>m==="–"))return u;let h=a>0&&new Set(d).size>1,p=c`<span role="img" aria-label=${s("differs")}>≠</span>`;return c`<tr class=${h?"differs":""}>
      <th scope="row">${i} ${h?p:u}</th>
      ${d.map(r)}
    </tr>`};return c`<table>
    <thead>
      <tr>
        <td></td>
        ${t.map(i=>c`<th scope="col">${i}</th>`)}
      </tr>
    </thead>
    <tbody>
      ${o.map(n)}
    </tbody>
  </table>`}function We(s,t){let e=wo(t);return e&&c`<a href=${e} rel="external">${s}</a>`}function Ge({t:s},t){return c`<a href=${vo(t)}>${s(`open.${H(t.entity_id)}`)}</a>`}function $o(s){let t={done:0,failed:0,other:0};for(let[e,o]of s.flatMap(r=>Object.entries(r??{}))){let r=le(e);r==="success"?t.done+=o:r==="error"||r==="warning"?t.failed+=o:t.other+=o}return t}function xo({t:s},{done:t,failed:e,other:o}){return T(t>0&&s("tally.done",{count:t}),e>0&&s("tally.failed",{count:e}),o>0&&s("tally.other",{count:o}))||s("tally.none")}function xe(s,{counts:t}){return xo(s,$o(Object.values(t)))}function Qe(s,t,e){let o=e.map(l=>({day:l,...$o([t.counts[l]])})),r=Math.max(...o.map(l=>l.done+l.failed+l.other)),n=(l,a)=>a>0?c`<i class=${l} style=${yo({height:`${100*a/r}%`})}></i>`:void 0,i=`${s.t("last_30_days")}: ${xe(s,t)}`;return c`<div class="chart" role="img" aria-label=${i}>
    ${o.map(l=>c`<span title="${s.day(l.day)}: ${xo(s,l)}">
          ${n("error",l.failed)}${n("neutral",l.other)}${n("success",l.done)}
        </span>`)}
  </div>`}function cr(s,{protect:t},e){if(!t)return u;let{entity_id:o,...r}=t,n=()=>s.app.api.protect(o,r).then(e);return s.action(s.app.locale.t("cure.apply"),n,"loud")}function _o(s,t,e){let{locale:o}=s.app,{t:r}=o,n=r("finding.times",{count:t.count}),i=c`<details>
    <summary>${r("compare")}</summary>
    ${dr(o,t.evidence)}
  </details>`;return S(t.stopped?"info":"warning",c`<p><b>${t.title}</b> <small>${n}</small></p>
      <p>${t.summary}</p>
      <p>${t.cure}</p>
      ${t.evidence.length?i:u} ${cr(s,t,e)}`)}function dr(s,t){let{t:e,exactTime:o}=s,r=t.map((n,i)=>{let l=e("run",{number:i+1});return We(l,n)??l});return Ke(s,r,t,[[e("time"),n=>n.time&&o(n.time)],[e("automation"),n=>n.entity_id],[e("trigger"),n=>n.trigger_platform],[e("trigger_id"),n=>n.trigger_id],[e("context"),n=>n.context_id],[e("data"),({data:n})=>n==null||typeof n=="string"?n:JSON.stringify(n)],[e("mode"),n=>n.mode],[e("instance"),n=>n.instance]])}function bt({labelled:s,claims:t,by_trigger:e}){return s||t||e}function _e({t:s},t){let{claims:e,by_trigger:o,item_id:r}=t;return e?s("protected.by_steps"):o?s("protected.by_trigger"):r?void 0:s("protected.no_id")}function Ze(s,t,e){let{api:o,locale:r}=s.app,{entity_id:n,title:i,labelled:l,settings:a,claims:d,item_id:h}=t;if(d||t.by_trigger)return k("shield-check","success");let p=async()=>{await(l?o.unprotect(n):o.protect(n,a)),await e()},m=r.t("protect.named",{title:i});return mo(m,l,()=>{s.perform(p)},!h)}var ko={duplicates:{key:"key",period:"period",window:"duration",ttl:"duration",ignore_dropouts:"flag"},recovery:{retries:"count",give_up_after:"duration",verify_timeout:"duration",breaker:"name",safe_to_repeat:"flag"},timing:{min_interval:"duration",catch_up:"duration",in_order:"flag"}},pr=["hour","day","week","month"],ur={seconds:1,minutes:60,hours:3600,days:86400},Ye=1e12;function Ao(s,t,e){let o=([r,n])=>c`<div class="field ${n==="flag"?n:""}">
      <label for=${r}>${t(`protect.fields.${r}.name`)}</label>
      ${hr(s,r,n,e[r])}
      <small id="${r}-hint">
        ${n==="key"?s.t("key.hint",{example:"{{ trigger.json.id }}"}):t(`protect.fields.${r}.description`)}
      </small>
    </div>`;return Object.entries(ko).map(([r,n])=>c`<fieldset>
        <legend>${t(`protect.sections.${r}.name`)}</legend>
        ${Object.entries(n).map(o)}
      </fieldset>`)}function So(s,t){return s.map(([e,o])=>c`<option value=${e} ?selected=${e===t}>${o}</option>`)}function hr(s,t,e,o){let{t:r}=s,n=`${t}-hint`;switch(e){case"key":return c`<textarea
        id=${t}
        name=${t}
        class="code"
        rows="2"
        spellcheck="false"
        autocapitalize="off"
        aria-describedby=${n}
        .defaultValue=${To(o)}
      ></textarea>`;case"period":return c`<select id=${t} name=${t} aria-describedby=${n}>
        <option value="">${r("period.none")}</option>
        ${So(pr.map(i=>[i,r(`period.${i}`)]),o)}
      </select>`;case"duration":return mr(s,t,o);case"flag":return c`<input
        id=${t}
        name=${t}
        type="checkbox"
        aria-describedby=${n}
        ?checked=${o===!0}
      />`;default:return c`<input
        id=${t}
        name=${t}
        type=${e==="count"?"number":"text"}
        min="0"
        aria-describedby=${n}
        .defaultValue=${String(o??"")}
      />`}}function mr({t:s,word:t},e,o){let r=Object.entries(ur).map(([l,a])=>[a,t("unit",l)]);e==="ttl"&&r.push([Ye,s("unit.forever")]);let n=typeof o=="number"?o:void 0,i=r.findLast(([l])=>n&&n%l===0)?.[0]??1;return c`<div class="inline">
    <input
      id=${e}
      name=${e}
      type="number"
      min="0"
      step="any"
      aria-describedby="${e}-hint"
      .defaultValue=${n===void 0||i===Ye?"":String(n/i)}
    />
    <select name="${e}-unit" aria-label=${s("unit")}>
      ${So(r,i)}
    </select>
  </div>`}function To(s){return Array.isArray(s)?s.join(`
`):String(s??"")}function Eo(s,t){let e=new FormData(s),o=i=>(e.get(i)??"").trim(),r=(i,l)=>{let a=o(i),d=Number(o(`${i}-unit`));if(d===Ye)return Ye;if(a)return l==="key"?a===To(t.key).trim()?t.key:a:l==="duration"?Number(a)*d:l==="count"?Number(a):l==="flag"?!0:a},n=Object.values(ko).flatMap(i=>Object.entries(i));return Object.fromEntries(n.map(([i,l])=>[i,r(i,l)]))}var w=class{constructor(t,e,o={}){this.page=t;this.load=e;this.options=o;this.loading=!1;this.stale=!1;t.addController(this)}hostUpdate(){let{app:t}=this.page,e=this.options.costly?t.locale:t;this.loadedFor!==e&&(this.loadedFor=e,this.refresh())}hostDisconnected(){clearTimeout(this.timer)}async refresh(){if(this.stale=!0,this.loading)return;for(this.loading=!0,clearTimeout(this.timer);this.takeStale();)await this.loadOnce();this.loading=!1;let t=this.value&&this.options.again?.(this.value);t&&this.page.isConnected&&(this.timer=setTimeout(()=>{this.refresh()},t*1e3))}takeStale(){let t=this.stale&&this.page.isConnected;return this.stale=!1,t}async loadOnce(){let{route:t,api:e}=this.page.app;try{let o=await this.load();if(t!==this.page.app.route&&!this.options.costly)return;this.value=o,this.error=void 0}catch(o){this.error=await e.explain(o)}this.page.requestUpdate(),await this.page.updateComplete,this.page.dispatchEvent(new Event("page-loaded",{bubbles:!0}))}};function Po(s,{t},e){let o=document.createElement("dialog");o.setAttribute("role","alertdialog"),o.setAttribute("aria-labelledby","question"),o.setAttribute("aria-describedby","explanation");let r=e.danger?"loud danger":"loud";return Me(c`
      <h2 id="question">${e.title}</h2>
      <div id="explanation">
        <p class="about">${e.about}</p>
        ${e.text&&c`<p>${e.text}</p>`}
        ${e.warning&&S("warning",e.warning)}
      </div>
      <div class="buttons">
        ${I(t("cancel"),()=>o.close())}
        ${I(e.yes,()=>o.close("yes"),{look:r})}
      </div>
    `,o),s.append(o),o.showModal(),o.querySelector("button")?.focus(),new Promise(n=>{o.addEventListener("close",()=>{o.remove(),n(o.returnValue==="yes")})})}var Je=F`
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
`;var Co=F`
  :host, .reports, .padded, dialog[open], #explanation {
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
  .search ha-icon { color: var(--secondary-text-color); }
  .search:focus-within { outline: 2px solid var(--primary-color); }
  .search input { flex: 1; min-height: 0; padding: 8px 0; border: 0; background: none; outline: none; }
  .pager { display: flex; align-items: center; justify-content: flex-end; }
  .pager small { margin-inline-end: 8px; }

  fieldset {
    display: grid;
    grid-template-columns: repeat(auto-fit, minmax(min(300px, 100%), 1fr));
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
    .foot > a { flex-basis: 100%; }
    :is(.foot, .padded > .buttons) > button { flex: auto; padding-inline: 8px; }
  }
`;var v=class extends O{constructor(){super(...arguments);this.busy=!1}static{this.styles=[Je,Co]}render(){let e=()=>this.error=void 0,o=se("close",this.app.locale.t("dismiss"),e);return c`
      ${this.content()}
      <div class="toast" role="alert">${this.error&&S("error",this.error,o)}</div>
    `}update(e){let o=this.shadowRoot?.activeElement;if(super.update(e),!o||o.isConnected)return;(this.renderRoot.querySelector(".reports")??this.closest("main"))?.focus({preventScroll:!0})}async perform(e){if(!this.busy){this.busy=!0,this.error=void 0;try{await e()}catch(o){this.error=await this.app.api.explain(o)}finally{this.busy=!1}}}confirm(e){return Po(this.renderRoot,this.app.locale,e)}action(e,o,r="",n){return I(e,()=>{this.perform(o)},{look:r,name:n,off:this.busy})}loaded(e,o){return e.error?S("error",e.error):e.value===void 0?u:o(e.value)}};E([Z({attribute:!1})],v.prototype,"app",2),E([D()],v.prototype,"busy",2),E([D()],v.prototype,"error",2);var Xe=class extends v{constructor(){super(...arguments);this.saved=!1;this.automation=new w(this,()=>this.app.api.ask("automations",{entity_id:this.app.route.id}),{again:()=>30});this.diagnosis=new w(this,()=>this.diagnose(),{costly:!0});this.labels=new w(this,()=>this.app.api.texts("services"),{costly:!0})}async diagnose(){let{api:e,route:o,locale:r}=this.app;if(H(o.id??"")!=="script")return e.ask("diagnose",{entity_id:o.id,language:r.language})}async refresh(){await Promise.all([this.automation.refresh(),this.diagnosis.refresh()])}content(){return this.loaded(this.automation,({items:[e],days:o})=>e?[this.overview(e,o),this.loaded(this.diagnosis,r=>this.findings(r)),_e(this.app.locale,e)?u:this.settings(e)]:$("robot-off-outline",this.app.locale.t("automation.gone")))}overview(e,o){let{locale:r,status:n}=this.app,{t:i,day:l}=r,{title:a,scope:d,labelled:h}=e,p=_e(r,e)??i(h?"protected":"protected.not"),m=n.scopes?.find(f=>f.scope===d)?.letters,g=A("letters",{scope:d}),y=c`<div class="month">
      <p>${i("last_30_days")}: ${xe(r,e)}</p>
      ${Qe(r,e,o)}
      <p class="axis hint"><span>${l(o[0]??"")}</span> <span>${i("today")}</span></p>
    </div>`;return c`<section class="box padded">
      <div class="head">
        <h2>${P(a,p)}</h2>
        ${Ze(this,e,()=>this.refresh())}
      </div>
      ${Object.keys(e.counts).length?y:u}
      <p class="links">
        ${m?c`<a href=${g}>${i("letters.count",{count:m})}</a>`:u}
        <a href=${A("history",{scope:d})}>${i("open.history")}</a>
        ${Ge(r,e)}
      </p>
    </section>`}findings(e){if(!e)return u;let{t:o}=this.app.locale,{findings:r,inconclusive:n}=e;return c`<section class="box padded" aria-labelledby="diagnose">
      <div class="head">
        <h2 id="diagnose">${o("diagnose.title")}</h2>
        ${this.action(o("diagnose.again"),()=>this.diagnosis.refresh())}
      </div>
      ${r.map(i=>_o(this,i,()=>this.refresh()))}
      ${n.map(({why:i})=>c`<p>${i}</p>`)}
      ${r.length||n.length?u:c`<p>${o("diagnose.nothing")}</p>`}
    </section>`}settings({entity_id:e,settings:o,labelled:r}){let{api:n,locale:i}=this.app,{t:l}=i,a=h=>{h.preventDefault();let p=Eo(h.target,o);this.perform(async()=>{await n.protect(e,p),await this.refresh(),this.saved=!0})},d=this.loaded(this.labels,h=>Ie(JSON.stringify(o),Ao(i,h,o)));return c`<form
      class="box padded"
      aria-labelledby="settings"
      @submit=${a}
      @input=${()=>this.saved=!1}
    >
      <h2 id="settings">${P(l("settings"),l("settings.hint"))}</h2>
      ${d}
      <div class="buttons">
        <button class="loud" aria-disabled=${this.busy}>
          ${l(r?"save":"save_and_protect")}
        </button>
        <span role="status">${this.saved?l("saved"):u}</span>
      </div>
    </form>`}};E([D()],Xe.prototype,"saved",2);x("run-once-automation",Xe);var Ro=(s,t,e)=>{let o=new Map;for(let r=t;r<=e;r++)o.set(s[r],r);return o},R=oe(class extends U{constructor(s){if(super(s),s.type!==De.CHILD)throw Error("repeat() can only be used in text expressions")}dt(s,t,e){let o;e===void 0?e=t:t!==void 0&&(o=t);let r=[],n=[],i=0;for(let l of s)r[i]=o?o(l,i):i,n[i]=e(l,i),i++;return{values:n,keys:r}}render(s,t,e){return this.dt(s,t,e).values}update(s,[t,e,o]){let r=Wt(s),{values:n,keys:i}=this.dt(t,e,o);if(!Array.isArray(r))return this.ut=i,n;let l=this.ut??=[],a=[],d,h,p=0,m=r.length-1,g=0,y=n.length-1;for(;p<=m&&g<=y;)if(r[p]===null)p++;else if(r[m]===null)m--;else if(l[p]===i[g])a[g]=z(r[p],n[g]),p++,g++;else if(l[m]===i[y])a[y]=z(r[m],n[y]),m--,y--;else if(l[p]===i[y])a[y]=z(r[p],n[y]),re(s,a[y+1],r[p]),p++,y--;else if(l[m]===i[g])a[g]=z(r[m],n[g]),re(s,r[p],r[m]),m--,g++;else if(d===void 0&&(d=Ro(i,g,y),h=Ro(l,p,m)),d.has(l[p]))if(d.has(l[m])){let f=h.get(i[g]),b=f!==void 0?r[f]:null;if(b===null){let _=re(s,r[p]);z(_,n[g]),a[g]=_}else a[g]=z(b,n[g]),re(s,r[p],b),r[f]=null;g++}else ze(r[m]),m--;else ze(r[p]),p++;for(;g<=y;){let f=re(s,a[y+1]);z(f,n[g]),a[g++]=f}for(;p<=m;){let f=r[p++];f!==null&&ze(f)}return this.ut=i,Ue(s,a),C}});var j=20,fr=250,Oo;function de({route:s},t){function e({target:o}){clearTimeout(Oo),Oo=setTimeout(()=>{o.isConnected&&yt($e(),{q:o.value})},fr)}return c`<label class="search">
    ${k("magnify")}
    <input
      type="search"
      maxlength="255"
      aria-label=${t}
      placeholder=${t}
      .value=${s.params.q??""}
      @input=${e}
    />
  </label>`}function ke({route:s},t,e,o){let r=s.params[t]??"",i=o.some(([a])=>a===r)?o:[...o,[r,r]];return c`<select aria-label=${e} @change=${({target:a})=>yt(s,{[t]:a.value})}>
    ${i.map(([a,d])=>c`<option value=${a} .selected=${a===r}>${d}</option>`)}
  </select>`}function et(s,t){let{t:e,compare:o}=s.locale,r=t.map(n=>[n.scope,n.title]);return r.sort(([,n],[,i])=>o(n,i)),ke(s,"scope",e("automation"),[["",e("scope.all")],...r])}function q({route:s,locale:t},e,o,r=j){let n=L(s,r);if(e<=r&&!n)return u;let[i,l]=[n/r+1,Math.max(Math.ceil(e/r),1)],a=(m,g,y)=>{let f=y>1?{page:String(y),as_of:o?.toString()}:{},b=A(s.tab,{...s.params,page:"",as_of:"",...f}),_=y===i||y<1||y>l;return c`<a
      class="round"
      role="link"
      tabindex="0"
      href=${we(_?void 0:b)}
      aria-disabled=${_}
      aria-label=${g}
      title=${g}
      >${k(m)}</a
    >`},{t:d}=t,[h,p]=[Math.min(n+1,e),Math.min(n+r,e)];return c`<div class="pager">
    <small>${d("page.range",{from:h,to:p,total:e})}</small>
    ${a("page-first",d("page.first"),1)}
    ${a("chevron-left",d("page.previous"),Math.min(i-1,l))}
    ${a("chevron-right",d("page.next"),i+1)} ${a("page-last",d("page.last"),l)}
  </div>`}var vt=50,wt=class extends v{constructor(){super(...arguments);this.automations=new w(this,()=>this.app.api.ask("automations",{}),{again:()=>30});this.diagnosis=new w(this,()=>this.app.api.ask("diagnose",{language:this.app.locale.language}),{costly:!0})}content(){return this.loaded(this.automations,({items:e,days:o})=>this.list(e,o))}list(e,o){let{locale:r,route:n}=this.app,{t:i,compare:l}=r;if(!e.length)return $("robot-outline",i("automations.none"),i("automations.create"));let a=this.onTop??=new Set(e.filter(bt).map(f=>f.entity_id)),d=f=>+!a.has(f.entity_id),h=(n.params.q??"").trim().toLowerCase(),p=e.filter(f=>`${f.title} ${f.entity_id}`.toLowerCase().includes(h)).sort((f,b)=>d(f)-d(b)||l(f.title,b.title)),m=L(n,vt),g=c`<p class="about">${i("start.title")}</p>
      <p>${i("start.text")}</p>`,y=R(p.slice(m,m+vt),f=>f.entity_id,f=>this.row(f,o));return c`
      ${a.size?u:S("info",g)}
      <div class="filters">${de(this.app,i("search.name"))}</div>
      ${p.length?c`<ul class="box">
              ${y}
            </ul>`:$("filter-outline",i("no_match"))}
      ${q(this.app,p.length,void 0,vt)}
    `}row(e,o){let{locale:r,status:n}=this.app,{t:i}=r,{entity_id:l,title:a,scope:d,counts:h,claims:p}=e,m=Object.keys(h).length>0,g=n.scopes?.find(B=>B.scope===d)?.letters??0,f=(this.diagnosis.value?.findings??[]).find(B=>B.entity_id===l&&!B.stopped),b=bt(e)||m?xe(r,e):void 0,_=P(a,H(l)==="script"&&i("script"),b,!p&&_e(r,e));return c`<li class="with-switch">
      <a class="row wrapping" href=${ae("automations",l)}>
        ${_} ${f?J(f.title,"warning"):u}
        ${g?J(i("letters.count",{count:g}),"error"):u}
        ${m?Qe(r,e,o):u}
      </a>
      ${Ze(this,e,()=>this.automations.refresh())}
    </li>`}};x("run-once-automations",wt);var gr={closed:["electric-switch-closed","success"],open:["electric-switch","error"],half_open:["electric-switch","warning"],paused:["pause","warning"]};function $t({state:s,paused:t}){return t||s!=="closed"}function Lo({t:s,time:t},e){let{title:o,state:r,paused:n,failures:i,next_probe:l}=e,[a,d]=gr[n?"paused":r];return[k(a,d),P(o,n&&s("state.paused"),!(n&&r==="closed")&&s(`state.${r}`),i>0&&s("failures",{count:i}),r==="open"&&!n&&l&&s("next_probe",{time:t(l)}))]}var xt=class extends v{content(){let{status:t,locale:e,route:o}=this.app,{t:r,compare:n}=e;if(!t.breakers.length)return $("electric-switch-closed",r("breakers.none"),r("breakers.none.hint"));let i=t.breakers.toSorted((a,d)=>Number($t(d))-Number($t(a))||n(a.title,d.title)),l=L(o,j);return c`
      <ul class="box">
        ${R(i.slice(l,l+j),a=>a.name,a=>this.row(a))}
      </ul>
      ${q(this.app,i.length)}
    `}row(t){let{api:e,locale:o}=this.app,{t:r}=o,{name:n,title:i,state:l,paused:a,failures:d}=t,h=(g,y)=>this.action(g,y,"",`${g}: ${i}`),p=()=>e.resetBreaker(n),m=()=>e.ask("pause",{breaker:n,paused:!a});return c`<li class="row wrapping">
      ${Lo(o,t)}
      <div class="buttons">
        ${l!=="closed"||d>0?h(r("reset"),p):u}
        ${h(r(a?"resume":"pause"),m)}
      </div>
    </li>`}};x("run-once-breakers",xt);var yr=["done","waiting",...Be,"discarded","replaced","switched_off","timed_out","released"],_t=class extends v{constructor(){super(...arguments);this.history=new w(this,()=>this.load(),{again:()=>this.app.route.params.q?30:5});this.scopes=new w(this,()=>this.app.api.ask("history/scopes",{}),{costly:!0})}load(){let{api:e,route:o}=this.app,{scope:r,outcome:n,q:i,as_of:l}=o.params,a={offset:L(o,j),limit:j},d=Number(l)||void 0;return e.ask("history",{scope:r,outcome:n,search:i,as_of:d,...a})}content(){let{app:e}=this,{t:o}=e.locale,r=yr.map(n=>[n,o(`outcome.${n}`)]);return c`
      <div class="filters">
        ${de(e,o("search.key"))} ${et(e,this.scopes.value?.items??[])}
        ${ke(e,"outcome",o("outcome"),[["",o("outcome.all")],...r])}
      </div>
      ${this.loaded(this.history,n=>this.list(n))}
    `}list({items:e,total:o,as_of:r}){let{t:n}=this.app.locale,i=Object.keys(this.app.route.params).length>0;return!o&&!i?$("history",n("history.none"),n("history.none.hint")):o?c`
      <ul class="box">
        ${R(e,l=>l.id,l=>this.row(l))}
      </ul>
      ${q(this.app,o,r)}
    `:$("filter-outline",n("no_match"),n("history.limits"))}row({id:e,title:o,key:r,at:n,outcome:i,attempts:l,duplicates:a}){let{locale:d}=this.app,{t:h,time:p}=d,m=P(o,p(n),ie(r),l>1&&h("attempts.count",{count:l}),a>0&&h("duplicates.count",{count:a}));return c`<li>
      <a class="row" href=${ae("history",e)}>${m} ${ce(d,i)}</a>
    </li>`}};x("run-once-history",_t);var pe=class{constructor(t){this.page=t;this.reports=[];this.forced=new WeakSet}get awaited(){return this.reports.some(t=>Ae(t)&&!t.progress?.setback)}async replay(t){this.start(t,"replay",await this.sendReplay(t.ids,!1),!0)}async replayDespiteDoubt(t){let e=await this.sendReplay(t.ids,!1);e.skipped.in_doubt&&(e=await this.sendReplay(e.skipped.in_doubt,!0)),this.start(t,"replay",e,!0)}async force(t){let e=await this.sendReplay(t.ids,!0);this.forced.add(t.ids),this.add(t,"replay",e,!0)}async resolve(t,e=!1){let o=await this.page.app.api.ask("letters/resolve",{ids:t.ids,resume:e});this.start(t,"resolve",o,e)}async discard(t){let e=await this.page.app.api.ask("letters/discard",{ids:t.ids});this.start(t,"discard",e,!1)}dismiss(t){this.reports=this.reports.filter(e=>e!==t),this.page.requestUpdate()}sendReplay(t,e){return this.page.app.api.ask("letters/replay",{ids:t,force:e})}start(t,e,o,r){this.reports=this.reports.filter(Ae),this.add(t,e,o,r)}add({name:t},e,o,r){let n={name:t,action:e,...o};this.reports=[n,...this.reports],r&&o.done.length&&(n.progress={pending:o.done,setback:null,closed:{},failed:[]},this.follow(n,n.progress)),this.page.requestUpdate()}async follow(t,e){for(;e.pending.length&&this.page.isConnected&&this.reports.includes(t);){let o=e.pending.slice(0,200),r=await this.page.app.api.ask("letters/progress",{ids:o,since:t.at}).catch(()=>{});r&&(br(e,r),e.pending=[...e.pending.slice(o.length),...r.pending],this.page.requestUpdate()),r?.pending.length!==0&&await new Promise(n=>setTimeout(n,700))}}};function Ae(s){return!!s.progress?.pending.length}function br(s,t){s.setback=t.setback??s.setback;for(let[e,o]of Object.entries(t.closed))s.closed[e]=(s.closed[e]??0)+o;for(let e of t.failed){let o=s.failed.find(r=>r.reason===e.reason&&r.obstacle===e.obstacle);o?o.ids=[...o.ids,...e.ids]:s.failed.push(e)}}var vr=["in_doubt","replaced","done_since","pair","touched","conditions"];function wr({reason:s,obstacle:t}){return s==="in_doubt"?s:t==="conditions"?t:void 0}function kt(s,t,e,o){if(t.forced.has(e.ids))return u;let{t:r}=s.app.locale,n=async()=>{await s.confirm({title:r("confirm.force",{count:e.ids.length}),about:e.name,text:r("explain.force"),warning:r(`force.${o}`),yes:r("force"),danger:!0})&&await t.force(e)};return s.action(r("force"),n,"filled danger")}function tt(s,t){return c`<div class="reports" role="status" tabindex="-1">
    ${R(t.reports,e=>e,e=>$r(s,t,e))}
  </div>`}function $r(s,t,e){let{locale:o}=s.app,{t:r,word:n}=o,{name:i,action:l,done:a,progress:d}=e,h=(y,f,b)=>c`<p>${y}</p>
      ${b&&kt(s,t,{name:i,ids:f},b)}`,p=Object.entries(e.skipped).map(([y,f])=>{let b={pair:e.calls,touched:e.touches}[y]?.join("; ")??"",_=`${r(`skipped.${l}`,{count:f.length})} ${n("why",y)} ${b}`,B=vr.find(ue=>ue===y),st=c`<p><a href=${A("breakers")}>${r("open.breakers")}</a></p>`;return[h(_,f,B),y==="breaker"?st:u]}),m=(d?.failed??[]).map(y=>{let f=r("replay.failed",{count:y.ids.length,error:X(o,y)});return h(f,y.ids,Ae(e)?void 0:wr(y))}),g=l!=="replay"&&!d&&a.length?c`<p>${r(`done.${l}`,{count:a.length})}</p>`:u;return S(_r(e),c`<p class="about">${i}</p>
      ${g} ${d&&xr(s,d,a.length)} ${m} ${p}`,se("close",r("dismiss"),()=>t.dismiss(e)))}function xr(s,{pending:t,setback:e,closed:o},r){let{locale:n}=s.app,{t:i}=n,l=r-t.length,{done:a=0,...d}=o,h=Object.values(d).reduce((m,g)=>m+g,0),p=i("replay.running",{count:r,ended:l});return[t.length?c`<p>${p}</p>
          <progress aria-label=${p} max=${r} value=${l}></progress>`:u,t.length&&e?c`<p>${i("replay.setback",{error:X(n,e)})}</p>`:u,a?c`<p>${i("replay.done",{count:a})}</p>`:u,h?c`<p>${i("replay.closed",{count:h})}</p>`:u]}function _r(s){return s.progress?.failed.length?"error":Object.keys(s.skipped).length?"warning":Ae(s)?s.progress?.setback?"warning":"info":"success"}var At=class extends v{constructor(){super(...arguments);this.settling=new pe(this);this.groups=new w(this,()=>this.load())}async load(){let{api:e,route:o}=this.app,{scope:r,reason:n,q:i,as_of:l}=o.params,a={scope:r,reason:n,search:i,as_of:Number(l)||void 0,offset:L(o,j),limit:j};if(!r||!n)return{...await e.ask("letters/groups",a),search:i};let d=await e.ask("letters",a),h=d.items[0]?.title;return{...d,search:i,items:h?[{...d,scope:r,reason:n,title:h}]:[]}}content(){let{app:e}=this,{t:o}=e.locale,r=Be.map(i=>[i,o(`outcome.${i}`)]),n=c`<div class="filters">
      ${de(e,o("search.key"))} ${et(e,e.status.scopes??[])}
      ${ke(e,"reason",o("reason"),[["",o("reason.all")],...r])}
    </div>`;return c`
      ${e.status.letters?n:u} ${tt(this,this.settling)}
      ${this.loaded(this.groups,i=>this.list(i))}
    `}list(e){let{t:o}=this.app.locale;return e.total?c`
      ${R(e.items,r=>`${r.reason}/${r.scope}`,r=>this.group(r,e))}
      ${q(this.app,e.total,e.as_of)}
    `:this.app.status.letters?$("filter-outline",o("no_match")):$("check-circle-outline",o("letters.none"),o("letters.none.hint"))}group(e,o){let{locale:r,route:n}=this.app,{t:i,word:l}=r,{scope:a,reason:d,title:h,total:p,items:m}=e,g=A("letters",{scope:a,reason:d,q:o.search}),y=p>m.length&&!(n.params.scope&&n.params.reason),f=(b,_="")=>this.action(i(`all.${b}`),()=>this.settle(b,e,o),_);return c`<section class="box" aria-label=${T(h,l("outcome",d))}>
      <div class="head">
        <h2>${P(h,i("letters.count",{count:p}))}</h2>
        ${ce(r,d)}
      </div>
      <ul>
        ${R(m,b=>b.id,b=>this.row(b))}
      </ul>
      ${p>1?c`<div class="buttons foot">
              ${y?c`<a href=${g}>${i("letters.show_all",{count:p})}</a>`:u}
              ${f("replay","filled")} ${f("resolve")} ${f("discard","danger")}
            </div>`:u}
    </section>`}row(e){let{locale:o}=this.app,{t:r,time:n}=o,[i,l]=[ie(e.key),n(e.created_at)];return c`<li>
      <a class="row" href=${ae("letters",e.id)}>
        ${P(i??l,i&&l,X(o,e))}
        ${e.retrying?J(r("retrying"),"info"):u} ${k("chevron-right")}
      </a>
    </li>`}async settle(e,o,{search:r,as_of:n}){let{api:i,locale:l}=this.app,{t:a,word:d}=l,{scope:h,reason:p,title:m}=o,{ids:g}=await i.ask("letters/select",{scope:h,reason:p,search:r,as_of:n});if(!g.length)return;let y=T(m,d("outcome",p),r&&`“${r}”`),f=e==="replay"&&p==="in_doubt";await this.confirm({title:a(`confirm.${e}`,{count:g.length}),about:y,text:a(`explain.${e}`),warning:f?a("warn.in_doubt"):void 0,yes:a(e),danger:e==="discard"})&&await this.settling[e]({name:y,ids:g})}};x("run-once-letters",At);function jo(s,t,e,o){let{locale:r}=s.app,{t:n,word:i,number:l}=r,a={name:o,ids:[e.id]},d=e.reason==="in_doubt",h=d?kr:Ar,p=c`<pre tabindex="0" role="group" aria-label=${n("payload")}>
${e.payload}</pre>`;return c`<section class="box padded" aria-label=${n("letter")}>
    <h2>${n(d?"doubt.question":"letter")}</h2>
    <p>${i("meaning",e.reason)} ${e.retrying?n("retrying.hint"):u}</p>
    ${Ve([[n("step"),e.step&&Fe(r,e.step)],[n(e.first_error?"latest_error":"error"),X(r,e)],[n("first_error"),e.first_error],[n("repeats"),e.repeats.join("; ")||null],[n("attempts"),l(e.attempts)],[n("instance"),e.instance]])}
    ${e.payload?p:u}
    ${e.payload_cut?c`<p class="hint">${n("payload.cut")}</p>`:u}
    ${e.replayable?u:c`<p class="hint">${n("why.not_replayable")}</p>`}
    ${t.awaited?u:h(s,t,e,a)}
  </section>`}function kr(s,t,e,o){let{t:r}=s.app.locale,n=(h,p,m,g)=>c`<div>${s.action(h,m,g)} <small>${p}</small></div>`,i=e.has_rest&&e.replayable,l=r(i?"doubt.happened.resume":"doubt.happened.effect"),a=r(e.resumes?"doubt.not.effect":"doubt.not.restart"),d=()=>t.replayDespiteDoubt(o);return c`<div class="choices">
    ${n(r("doubt.happened"),l,()=>t.resolve(o,i),"filled")}
    ${e.replayable?n(r("doubt.not"),a,d,"filled"):u}
    ${n(r("doubt.forget"),r("explain.discard"),()=>t.discard(o),"filled danger")}
  </div>`}function Ar(s,t,e,o){let{t:r}=s.app.locale,n=a=>async()=>{await s.confirm({title:r(`confirm.${a}`,{count:1}),about:o.name,text:r(`explain.${a}`),yes:r(a),danger:a==="discard"})&&await t[a](o)},i=s.action(r("replay"),()=>t.replay(o),"loud"),l=e.obstacle==="conditions"&&!t.reports.length;return c`<div class="buttons">
    ${e.replayable?i:u}
    ${e.replayable&&l?kt(s,t,o,"conditions"):u}
    ${s.action(r("resolve"),n("resolve"))}
    ${s.action(r("discard"),n("discard"),"danger")}
  </div>`}function No(s,t,e){let{t:o}=s,{steps:r,outcome:n}=t,i=[...r.map(d=>Sr(s,d,t.attempts>1)),...n==="waiting"?[]:[Tr(s,t,e.letter)],...e.duplicates.map(d=>Er(s,d))].sort((d,h)=>Date.parse(d.at)-Date.parse(h.at)),l=[{at:t.at,tone:"neutral",text:o("arrived")},...i],a=t.duplicates-e.duplicates.length;return a>0&&l.push({tone:"neutral",text:o("duplicates.more",{count:a})}),e.waiting&&l.push(Pr(s,e.waiting)),c`<ol class="timeline">
    ${l.map(({at:d,tone:h,text:p,details:m})=>c`<li class=${h}>
          <span>${p}</span>
          ${d?c`<time datetime=${d}>${s.exactTime(d)}</time>`:u} ${m}
        </li>`)}
  </ol>`}function Sr(s,t,e){let{t:o,word:r}=s,n=e&&o("attempt.number",{number:t.attempt});return{at:t.at,tone:le(t.result),text:Fe(s,t),details:c`<small>${T(n,r("result",t.result),t.error)}</small>`}}function Tr({word:s},t,e){let{updated_at:o,error:r,steps:n}=t,i=e?.resolution==="resolved"?e.resolution:t.outcome,l=!r||n.some(a=>a.error?.startsWith(r));return{at:o,tone:le(i),text:s("outcome",i),details:l?u:c`<small>${r}</small>`}}function Er(s,{winner:t,refused:e,same_data:o}){let{t:r,exactTime:n}=s,i=Ke(s,[r("duplicate.first"),r("duplicate.this")],[t,e],[[r("time"),a=>a.at&&n(a.at)],[r("trigger"),a=>a.trigger],[r("trigger_id"),a=>a.trigger_id],[r("context"),a=>a.context_id],[r("digest"),a=>a.data_digest],[r("instance"),a=>a.instance]]),l=e.data_digest&&!o;return{at:e.at,tone:"neutral",text:r("duplicate.stopped"),details:c`${l?c`<small>${r("duplicate.different")}</small>`:u}
      <details>
        <summary>${r("compare")}</summary>
        ${i}
      </details>`}}function Pr({t:s,word:t,time:e},o){let{waits_for:r,due_at:n,deadline:i}=o,l=T(n&&s("waiting.due",{time:e(n)}),i&&s("waiting.deadline",{time:e(i)}));return{tone:"info",text:r?t("waits_for",r):s("running"),details:c`<small>${l}</small>`}}var Cr=100,St=class extends v{constructor(){super(...arguments);this.settling=new pe(this);this.story=new w(this,()=>this.load(),{again:({operation:e})=>e?.outcome==="waiting"?1:10})}load(){return this.app.api.ask("operation",{operation:this.app.route.id??""})}content(){return this.loaded(this.story,e=>this.show(e))}show(e){let{locale:o}=this.app,{t:r,word:n,time:i}=o,{operation:l,letter:a}=e,d=l??a;if(!d)return $("history",r("operation.gone"),r("history.limits"));let{title:h,scope:p,origin:m}=d,g=ie(d.key),y=l?.at??a?.created_at??"",f=l?.outcome??a?.resolution??a?.reason??"",b=T(h,g&&ne(g,Cr),i(y));return c`
      <section class="box padded">
        <div class="head">
          <h2>${h}</h2>
          ${ce(o,f)}
        </div>
        ${Ve([[r("key"),ft(d.key)]])}
        <p class="links">
          ${m&&[We(r("open.trace"),m),Ge(o,m)]}
          <a href=${A("history",{scope:p})}>${r("open.history")}</a>
        </p>
      </section>
      ${a&&!a.resolution?jo(this,this.settling,a,b):u}
      ${tt(this,this.settling)}
      <section class="box padded" aria-labelledby="timeline">
        <h2 id="timeline">${r("timeline")}</h2>
        ${l?No(o,l,e):c`<p>${n("outcome",f)}</p>
                <p class="hint">${r("timeline.none")}</p>`}
      </section>
    `}};x("run-once-operation",St);var Rr=5,ot=class extends v{constructor(){super(...arguments);this.webhooks=new w(this,()=>this.app.api.ask("webhooks",{}),{again:()=>Rr})}content(){let{t:e}=this.app.locale;return this.loaded(this.webhooks,({items:o})=>o.length?c`<p class="hint">${e("webhooks.secret")}</p>
        ${o.map((r,n)=>this.box(r,this.titleOf(r,o),n))}`:$("webhook",e("webhooks.none"),e("webhooks.none.hint")))}titleOf({name:e,entity_id:o},r){let n=[...new Set(r.filter(i=>i.name===e).map(i=>i.entity_id))];return n.length>1?`${e} (${String(n.indexOf(o)+1)})`:e}box(e,o,r){let{t:n}=this.app.locale,{item_id:i,forwards_to:l}=e,a=T(!e.enabled&&n(e.valid?"webhook.off":"webhook.invalid"),l&&n("webhook.forwards",{to:ne(l,60)}),n(e.local_only?"webhook.local":"webhook.anywhere"),n(e.has_secret?"webhook.signed":"webhook.unsigned")),d=i&&`/config/automation/edit/${encodeURIComponent(i)}`;return c`<section class="box padded" aria-label=${o}>
      <h2>${d?c`<a href=${d}>${o}</a>`:o}</h2>
      <p class="hint">${a}</p>
      ${this.addresses(e,r)} ${this.lastRequests(e)}
    </section>`}addresses({url:e,path:o,cloud_id:r,cloud_url:n,local_only:i},l){let{t:a}=this.app.locale,d=this.address(`own-${l}`,a("address"),e??location.origin+o);if(!r)return e?d:c`${d}
        <p class="hint">${a("webhook.no_url")} ${i?"":a("webhook.no_cloud")}</p>`;let h=async()=>{await this.app.api.createCloudAddress(r),await this.webhooks.refresh()},p=n?this.address(`cloud-${l}`,a("webhook.cloud"),n):c`<p>${this.action(a("webhook.cloud.create"),h,"filled")}</p>`;return c`${p} ${e?d:u}`}address(e,o,r){let{t:n}=this.app.locale,i=n(this.copied===r?"copied":"copy");return c`<div role="group" aria-label=${o}>
      <label class="hint" for=${e}>${o}</label>
      <div class="inline">
        <input id=${e} class="code" readonly .value=${r} />
        ${I(i,()=>this.copy(e),{look:"filled"})}
      </div>
    </div>`}lastRequests({last:{taken_at:e,refused_at:o,refusal:r}}){let{t:n,time:i,word:l}=this.app.locale,a=e?n("webhook.taken",{time:i(e)}):n("webhook.quiet");if(!o||!r)return c`<p class="hint">${a}</p>`;let d=`${n("webhook.refused",{time:i(o)})} ${l("webhook.refusal",r)}`;return e&&new Date(e)>new Date(o)?c`<p class="hint">${a} ${d}</p>`:c`${S("warning",d)} ${e?c`<p class="hint">${a}</p>`:u}`}copy(e){let o=this.renderRoot.querySelector(`#${e}`);o?.select(),document.execCommand("copy")&&(this.copied=o?.value)}};E([D()],ot.prototype,"copied",2);x("run-once-webhooks",ot);var rt=class{constructor(t,e=()=>t.requestUpdate()){this.host=t;this.onChange=e;this.round=0;this.show=t=>{this.value=t,this.onChange()};this.subscribe=()=>{if(!this.connection?.connected)return;let t=this.round,e={resubscribe:!1};this.connection.subscribeMessage(this.show,{type:"run_once/subscribe"},e).then(o=>{t===this.round?this.unsubscribe=o:Mo(o)},()=>{t===this.round&&(this.show({problem:"closed"}),this.timer=setTimeout(this.subscribe,3e3))})};this.lost=()=>{this.forget(),this.show({problem:"disconnected"})};t.addController(this)}hostConnected(){this.hostUpdate()}hostUpdate(){this.connection||!this.host.hass||!this.host.isConnected||(this.connection=this.host.hass.connection,this.connection.addEventListener("ready",this.subscribe),this.connection.addEventListener("disconnected",this.lost),this.subscribe())}hostDisconnected(){this.connection?.removeEventListener("ready",this.subscribe),this.connection?.removeEventListener("disconnected",this.lost),this.connection=void 0,Mo(this.unsubscribe),this.forget()}forget(){clearTimeout(this.timer),this.unsubscribe=void 0,this.round++}};function Mo(s){s?.().catch(()=>{})}var Do=F`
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
  nav { height: 100%; }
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
  main { flex: 1; overflow-y: auto; outline: none !important; }
  .page { max-width: 860px; margin: 0 auto; padding: 16px; }

  @media (max-width: 1240px) {
    :host(:not([narrow])) nav ha-icon { display: none; }
    nav a { padding: 0 8px; }
  }
  @media (max-width: 1040px) {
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
  @media (max-width: 500px) {
    .name { position: absolute; width: 1px; overflow: hidden; clip-path: inset(50%); }
  }
`;var Or={automations:"shield-check-outline",history:"history",letters:"email-alert-outline",breakers:"electric-switch",webhooks:"webhook"};function Lr(s){let{tab:t,id:e}=s.route;switch(t){case"automations":return e?c`<run-once-automation .app=${s}></run-once-automation>`:c`<run-once-automations .app=${s}></run-once-automations>`;case"history":case"letters":return e?c`<run-once-operation .app=${s}></run-once-operation>`:t==="history"?c`<run-once-history .app=${s}></run-once-history>`:c`<run-once-letters .app=${s}></run-once-letters>`;case"breakers":return c`<run-once-breakers .app=${s}></run-once-breakers>`;case"webhooks":return c`<run-once-webhooks .app=${s}></run-once-webhooks>`}}var ee=class extends O{constructor(){super(...arguments);this.narrow=!1;this.place=$e();this.status=new rt(this);this.address=location.href;this.scrollRestored=!1;this.followAddress=()=>{!bo()||this.address===location.href||(this.address=location.href,this.place=$e(),this.scrollRestored=!1)}}static{this.styles=[Je,Do]}connectedCallback(){super.connectedCallback(),this.followAddress(),window.addEventListener("location-changed",this.followAddress),window.addEventListener("popstate",this.followAddress)}disconnectedCallback(){super.disconnectedCallback(),window.removeEventListener("location-changed",this.followAddress),window.removeEventListener("popstate",this.followAddress)}restoreScroll(){this.scrollRestored||(this.scrollRestored=!0,this.main?.scrollTo(0,history.state?.runOnceScroll??0))}saveScroll(){let e={...history.state,runOnceScroll:this.main?.scrollTop};history.replaceState(e,"")}willUpdate(e){if(e.has("hass")&&this.hass){let o=ho(this.hass);this.user={locale:o,api:new He(this.hass,o)}}}updated(e){e.get("place")&&document.activeElement===document.body&&this.main?.focus()}render(){if(!this.user)return u;let{t:e}=this.user.locale;return c`
      <header>
        <div class="title">
          ${this.place.id?this.backButton(e("back")):this.menuButton()}
          <h1>${this.narrow?e(this.place.tab):"Run Once"}</h1>
        </div>
        <nav>${gt.map(o=>this.tabLink(o,e(o)))}</nav>
      </header>
      <main tabindex="-1" @click=${this.saveScroll} @page-loaded=${this.restoreScroll}>
        <div class="page">${this.page(this.user)}</div>
      </main>
    `}page(e){let o=this.status.value;if(!o)return u;if(o.problem!==null)return fo(e.locale,o.problem,!0);let r=this.place;return Ie(`${r.tab}/${r.id??""}`,Lr({...e,status:o,route:r}))}menuButton(){return c`<ha-menu-button .hass=${this.hass} .narrow=${this.narrow}></ha-menu-button>`}backButton(e){let{from:o}=history.state??{};return o?se("arrow-left",e,()=>history.back()):c`<a class="round" href=${A(this.place.tab)} aria-label=${e}>
      ${k("arrow-left")}
    </a>`}tabLink(e,o){let r=this.status.value,n=e==="letters"&&r?.problem===null?r.letters:0;return c`<a
      href=${A(e)}
      title=${o}
      aria-current=${e===this.place.tab?"page":"false"}
    >
      ${k(Or[e])} <span class="name">${o}</span>
      ${n?c`<span class="tally">${n>99?"99+":n}</span>`:u}
    </a>`}};E([Z({attribute:!1,hasChanged:(e,o)=>Gt(o,e)})],ee.prototype,"hass",2),E([Z({type:Boolean,reflect:!0})],ee.prototype,"narrow",2),E([D()],ee.prototype,"place",2),E([Ft("main")],ee.prototype,"main",2);x("run-once-panel",ee);
