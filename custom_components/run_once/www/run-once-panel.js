// Built from frontend/ by scripts/generate. Includes Lit: see lit-license.txt.
var qo=Object.defineProperty;var Bo=Object.getOwnPropertyDescriptor;var k=(s,t,e,o)=>{for(var r=o>1?void 0:o?Bo(t,e):t,n=s.length-1,i;n>=0;n--)(i=s[n])&&(r=(o?i(t,e,r):i(r))||r);return o&&r&&qo(t,e,r),r};var Te=globalThis,Ee=Te.ShadowRoot&&(Te.ShadyCSS===void 0||Te.ShadyCSS.nativeShadow)&&"adoptedStyleSheets"in Document.prototype&&"replace"in CSSStyleSheet.prototype,it=Symbol(),Et=new WeakMap,he=class{constructor(t,e,o){if(this._$cssResult$=!0,o!==it)throw Error("CSSResult is not constructable. Use `unsafeCSS` or `css` instead.");this.cssText=t,this.t=e}get styleSheet(){let t=this.o,e=this.t;if(Ee&&t===void 0){let o=e!==void 0&&e.length===1;o&&(t=Et.get(e)),t===void 0&&((this.o=t=new CSSStyleSheet).replaceSync(this.cssText),o&&Et.set(e,t))}return t}toString(){return this.cssText}},Pt=s=>new he(typeof s=="string"?s:s+"",void 0,it),M=(s,...t)=>{let e=s.length===1?s[0]:t.reduce((o,r,n)=>o+(i=>{if(i._$cssResult$===!0)return i.cssText;if(typeof i=="number")return i;throw Error("Value passed to 'css' function must be a 'css' function result: "+i+". Use 'unsafeCSS' to pass non-literal values, but take care to ensure page security.")})(r)+s[n+1],s[0]);return new he(e,s,it)},Rt=(s,t)=>{if(Ee)s.adoptedStyleSheets=t.map(e=>e instanceof CSSStyleSheet?e:e.styleSheet);else for(let e of t){let o=document.createElement("style"),r=Te.litNonce;r!==void 0&&o.setAttribute("nonce",r),o.textContent=e.cssText,s.appendChild(o)}},at=Ee?s=>s:s=>s instanceof CSSStyleSheet?(t=>{let e="";for(let o of t.cssRules)e+=o.cssText;return Pt(e)})(s):s;var{is:Fo,defineProperty:Vo,getOwnPropertyDescriptor:Ko,getOwnPropertyNames:Wo,getOwnPropertySymbols:Go,getPrototypeOf:Qo}=Object,Pe=globalThis,Ct=Pe.trustedTypes,Yo=Ct?Ct.emptyScript:"",Zo=Pe.reactiveElementPolyfillSupport,me=(s,t)=>s,fe={toAttribute(s,t){switch(t){case Boolean:s=s?Yo:null;break;case Object:case Array:s=s==null?s:JSON.stringify(s)}return s},fromAttribute(s,t){let e=s;switch(t){case Boolean:e=s!==null;break;case Number:e=s===null?null:Number(s);break;case Object:case Array:try{e=JSON.parse(s)}catch{e=null}}return e}},Re=(s,t)=>!Fo(s,t),Ot={attribute:!0,type:String,converter:fe,reflect:!1,useDefault:!1,hasChanged:Re};Symbol.metadata??=Symbol("metadata"),Pe.litPropertyMetadata??=new WeakMap;var D=class extends HTMLElement{static addInitializer(t){this._$Ei(),(this.l??=[]).push(t)}static get observedAttributes(){return this.finalize(),this._$Eh&&[...this._$Eh.keys()]}static createProperty(t,e=Ot){if(e.state&&(e.attribute=!1),this._$Ei(),this.prototype.hasOwnProperty(t)&&((e=Object.create(e)).wrapped=!0),this.elementProperties.set(t,e),!e.noAccessor){let o=Symbol(),r=this.getPropertyDescriptor(t,o,e);r!==void 0&&Vo(this.prototype,t,r)}}static getPropertyDescriptor(t,e,o){let{get:r,set:n}=Ko(this.prototype,t)??{get(){return this[e]},set(i){this[e]=i}};return{get:r,set(i){let l=r?.call(this);n?.call(this,i),this.requestUpdate(t,l,o)},configurable:!0,enumerable:!0}}static getPropertyOptions(t){return this.elementProperties.get(t)??Ot}static _$Ei(){if(this.hasOwnProperty(me("elementProperties")))return;let t=Qo(this);t.finalize(),t.l!==void 0&&(this.l=[...t.l]),this.elementProperties=new Map(t.elementProperties)}static finalize(){if(this.hasOwnProperty(me("finalized")))return;if(this.finalized=!0,this._$Ei(),this.hasOwnProperty(me("properties"))){let e=this.properties,o=[...Wo(e),...Go(e)];for(let r of o)this.createProperty(r,e[r])}let t=this[Symbol.metadata];if(t!==null){let e=litPropertyMetadata.get(t);if(e!==void 0)for(let[o,r]of e)this.elementProperties.set(o,r)}this._$Eh=new Map;for(let[e,o]of this.elementProperties){let r=this._$Eu(e,o);r!==void 0&&this._$Eh.set(r,e)}this.elementStyles=this.finalizeStyles(this.styles)}static finalizeStyles(t){let e=[];if(Array.isArray(t)){let o=new Set(t.flat(1/0).reverse());for(let r of o)e.unshift(at(r))}else t!==void 0&&e.push(at(t));return e}static _$Eu(t,e){let o=e.attribute;return o===!1?void 0:typeof o=="string"?o:typeof t=="string"?t.toLowerCase():void 0}constructor(){super(),this._$Ep=void 0,this.isUpdatePending=!1,this.hasUpdated=!1,this._$Em=null,this._$Ev()}_$Ev(){this._$ES=new Promise(t=>this.enableUpdating=t),this._$AL=new Map,this._$E_(),this.requestUpdate(),this.constructor.l?.forEach(t=>t(this))}addController(t){(this._$EO??=new Set).add(t),this.renderRoot!==void 0&&this.isConnected&&t.hostConnected?.()}removeController(t){this._$EO?.delete(t)}_$E_(){let t=new Map,e=this.constructor.elementProperties;for(let o of e.keys())this.hasOwnProperty(o)&&(t.set(o,this[o]),delete this[o]);t.size>0&&(this._$Ep=t)}createRenderRoot(){let t=this.shadowRoot??this.attachShadow(this.constructor.shadowRootOptions);return Rt(t,this.constructor.elementStyles),t}connectedCallback(){this.renderRoot??=this.createRenderRoot(),this.enableUpdating(!0),this._$EO?.forEach(t=>t.hostConnected?.())}enableUpdating(t){}disconnectedCallback(){this._$EO?.forEach(t=>t.hostDisconnected?.())}attributeChangedCallback(t,e,o){this._$AK(t,o)}_$ET(t,e){let o=this.constructor.elementProperties.get(t),r=this.constructor._$Eu(t,o);if(r!==void 0&&o.reflect===!0){let n=(o.converter?.toAttribute!==void 0?o.converter:fe).toAttribute(e,o.type);this._$Em=t,n==null?this.removeAttribute(r):this.setAttribute(r,n),this._$Em=null}}_$AK(t,e){let o=this.constructor,r=o._$Eh.get(t);if(r!==void 0&&this._$Em!==r){let n=o.getPropertyOptions(r),i=typeof n.converter=="function"?{fromAttribute:n.converter}:n.converter?.fromAttribute!==void 0?n.converter:fe;this._$Em=r;let l=i.fromAttribute(e,n.type);this[r]=l??this._$Ej?.get(r)??l,this._$Em=null}}requestUpdate(t,e,o,r=!1,n){if(t!==void 0){let i=this.constructor;if(r===!1&&(n=this[t]),o??=i.getPropertyOptions(t),!((o.hasChanged??Re)(n,e)||o.useDefault&&o.reflect&&n===this._$Ej?.get(t)&&!this.hasAttribute(i._$Eu(t,o))))return;this.C(t,e,o)}this.isUpdatePending===!1&&(this._$ES=this._$EP())}C(t,e,{useDefault:o,reflect:r,wrapped:n},i){o&&!(this._$Ej??=new Map).has(t)&&(this._$Ej.set(t,i??e??this[t]),n!==!0||i!==void 0)||(this._$AL.has(t)||(this.hasUpdated||o||(e=void 0),this._$AL.set(t,e)),r===!0&&this._$Em!==t&&(this._$Eq??=new Set).add(t))}async _$EP(){this.isUpdatePending=!0;try{await this._$ES}catch(e){Promise.reject(e)}let t=this.scheduleUpdate();return t!=null&&await t,!this.isUpdatePending}scheduleUpdate(){return this.performUpdate()}performUpdate(){if(!this.isUpdatePending)return;if(!this.hasUpdated){if(this.renderRoot??=this.createRenderRoot(),this._$Ep){for(let[r,n]of this._$Ep)this[r]=n;this._$Ep=void 0}let o=this.constructor.elementProperties;if(o.size>0)for(let[r,n]of o){let{wrapped:i}=n,l=this[r];i!==!0||this._$AL.has(r)||l===void 0||this.C(r,void 0,n,l)}}let t=!1,e=this._$AL;try{t=this.shouldUpdate(e),t?(this.willUpdate(e),this._$EO?.forEach(o=>o.hostUpdate?.()),this.update(e)):this._$EM()}catch(o){throw t=!1,this._$EM(),o}t&&this._$AE(e)}willUpdate(t){}_$AE(t){this._$EO?.forEach(e=>e.hostUpdated?.()),this.hasUpdated||(this.hasUpdated=!0,this.firstUpdated(t)),this.updated(t)}_$EM(){this._$AL=new Map,this.isUpdatePending=!1}get updateComplete(){return this.getUpdateComplete()}getUpdateComplete(){return this._$ES}shouldUpdate(t){return!0}update(t){this._$Eq&&=this._$Eq.forEach(e=>this._$ET(e,this[e])),this._$EM()}updated(t){}firstUpdated(t){}};D.elementStyles=[],D.shadowRootOptions={mode:"open"},D[me("elementProperties")]=new Map,D[me("finalized")]=new Map,Zo?.({ReactiveElement:D}),(Pe.reactiveElementVersions??=[]).push("2.1.2");var ct=globalThis,Lt=s=>s,Ce=ct.trustedTypes,jt=Ce?Ce.createPolicy("lit-html",{createHTML:s=>s}):void 0,dt="$lit$",I=`lit$${Math.random().toFixed(9).slice(2)}$`,pt="?"+I,Jo=`<${pt}>`,G=document,ye=()=>G.createComment(""),be=s=>s===null||typeof s!="object"&&typeof s!="function",ut=Array.isArray,zt=s=>ut(s)||typeof s?.[Symbol.iterator]=="function",lt=`[ 	
\f\r]`,ge=/<(?:(!--|\/[^a-zA-Z])|(\/?[a-zA-Z][^>\s]*)|(\/?$))/g,Nt=/-->/g,Mt=/>/g,K=RegExp(`>|${lt}(?:([^\\s"'>=/]+)(${lt}*=${lt}*(?:[^ 	
\f\r"'\`<>=]|("|')|))|$)`,"g"),Dt=/'/g,It=/"/g,Ht=/^(?:script|style|textarea|title)$/i,ht=s=>(t,...e)=>({_$litType$:s,strings:t,values:e}),c=ht(1),Fr=ht(2),Vr=ht(3),C=Symbol.for("lit-noChange"),u=Symbol.for("lit-nothing"),Ut=new WeakMap,W=G.createTreeWalker(G,129);function qt(s,t){if(!ut(s)||!s.hasOwnProperty("raw"))throw Error("invalid template strings array");return jt!==void 0?jt.createHTML(t):t}var Bt=(s,t)=>{let e=s.length-1,o=[],r,n=t===2?"<svg>":t===3?"<math>":"",i=ge;for(let l=0;l<e;l++){let a=s[l],d,h,p=-1,m=0;for(;m<a.length&&(i.lastIndex=m,h=i.exec(a),h!==null);)m=i.lastIndex,i===ge?h[1]==="!--"?i=Nt:h[1]!==void 0?i=Mt:h[2]!==void 0?(Ht.test(h[2])&&(r=RegExp("</"+h[2],"g")),i=K):h[3]!==void 0&&(i=K):i===K?h[0]===">"?(i=r??ge,p=-1):h[1]===void 0?p=-2:(p=i.lastIndex-h[2].length,d=h[1],i=h[3]===void 0?K:h[3]==='"'?It:Dt):i===It||i===Dt?i=K:i===Nt||i===Mt?i=ge:(i=K,r=void 0);let g=i===K&&s[l+1].startsWith("/>")?" ":"";n+=i===ge?a+Jo:p>=0?(o.push(d),a.slice(0,p)+dt+a.slice(p)+I+g):a+I+(p===-2?l:g)}return[qt(s,n+(s[e]||"<?>")+(t===2?"</svg>":t===3?"</math>":"")),o]},ve=class s{constructor({strings:t,_$litType$:e},o){let r;this.parts=[];let n=0,i=0,l=t.length-1,a=this.parts,[d,h]=Bt(t,e);if(this.el=s.createElement(d,o),W.currentNode=this.el.content,e===2||e===3){let p=this.el.content.firstChild;p.replaceWith(...p.childNodes)}for(;(r=W.nextNode())!==null&&a.length<l;){if(r.nodeType===1){if(r.hasAttributes())for(let p of r.getAttributeNames())if(p.endsWith(dt)){let m=h[i++],g=r.getAttribute(p).split(I),y=/([.?@])?(.*)/.exec(m);a.push({type:1,index:n,name:y[2],strings:g,ctor:y[1]==="."?Le:y[1]==="?"?je:y[1]==="@"?Ne:Y}),r.removeAttribute(p)}else p.startsWith(I)&&(a.push({type:6,index:n}),r.removeAttribute(p));if(Ht.test(r.tagName)){let p=r.textContent.split(I),m=p.length-1;if(m>0){r.textContent=Ce?Ce.emptyScript:"";for(let g=0;g<m;g++)r.append(p[g],ye()),W.nextNode(),a.push({type:2,index:++n});r.append(p[m],ye())}}}else if(r.nodeType===8)if(r.data===pt)a.push({type:2,index:n});else{let p=-1;for(;(p=r.data.indexOf(I,p+1))!==-1;)a.push({type:7,index:n}),p+=I.length-1}n++}}static createElement(t,e){let o=G.createElement("template");return o.innerHTML=t,o}};function Q(s,t,e=s,o){if(t===C)return t;let r=o!==void 0?e._$Co?.[o]:e._$Cl,n=be(t)?void 0:t._$litDirective$;return r?.constructor!==n&&(r?._$AO?.(!1),n===void 0?r=void 0:(r=new n(s),r._$AT(s,e,o)),o!==void 0?(e._$Co??=[])[o]=r:e._$Cl=r),r!==void 0&&(t=Q(s,r._$AS(s,t.values),r,o)),t}var Oe=class{constructor(t,e){this._$AV=[],this._$AN=void 0,this._$AD=t,this._$AM=e}get parentNode(){return this._$AM.parentNode}get _$AU(){return this._$AM._$AU}u(t){let{el:{content:e},parts:o}=this._$AD,r=(t?.creationScope??G).importNode(e,!0);W.currentNode=r;let n=W.nextNode(),i=0,l=0,a=o[0];for(;a!==void 0;){if(i===a.index){let d;a.type===2?d=new oe(n,n.nextSibling,this,t):a.type===1?d=new a.ctor(n,a.name,a.strings,this,t):a.type===6&&(d=new Me(n,this,t)),this._$AV.push(d),a=o[++l]}i!==a?.index&&(n=W.nextNode(),i++)}return W.currentNode=G,r}p(t){let e=0;for(let o of this._$AV)o!==void 0&&(o.strings!==void 0?(o._$AI(t,o,e),e+=o.strings.length-2):o._$AI(t[e])),e++}},oe=class s{get _$AU(){return this._$AM?._$AU??this._$Cv}constructor(t,e,o,r){this.type=2,this._$AH=u,this._$AN=void 0,this._$AA=t,this._$AB=e,this._$AM=o,this.options=r,this._$Cv=r?.isConnected??!0}get parentNode(){let t=this._$AA.parentNode,e=this._$AM;return e!==void 0&&t?.nodeType===11&&(t=e.parentNode),t}get startNode(){return this._$AA}get endNode(){return this._$AB}_$AI(t,e=this){t=Q(this,t,e),be(t)?t===u||t==null||t===""?(this._$AH!==u&&this._$AR(),this._$AH=u):t!==this._$AH&&t!==C&&this._(t):t._$litType$!==void 0?this.$(t):t.nodeType!==void 0?this.T(t):zt(t)?this.k(t):this._(t)}O(t){return this._$AA.parentNode.insertBefore(t,this._$AB)}T(t){this._$AH!==t&&(this._$AR(),this._$AH=this.O(t))}_(t){this._$AH!==u&&be(this._$AH)?this._$AA.nextSibling.data=t:this.T(G.createTextNode(t)),this._$AH=t}$(t){let{values:e,_$litType$:o}=t,r=typeof o=="number"?this._$AC(t):(o.el===void 0&&(o.el=ve.createElement(qt(o.h,o.h[0]),this.options)),o);if(this._$AH?._$AD===r)this._$AH.p(e);else{let n=new Oe(r,this),i=n.u(this.options);n.p(e),this.T(i),this._$AH=n}}_$AC(t){let e=Ut.get(t.strings);return e===void 0&&Ut.set(t.strings,e=new ve(t)),e}k(t){ut(this._$AH)||(this._$AH=[],this._$AR());let e=this._$AH,o,r=0;for(let n of t)r===e.length?e.push(o=new s(this.O(ye()),this.O(ye()),this,this.options)):o=e[r],o._$AI(n),r++;r<e.length&&(this._$AR(o&&o._$AB.nextSibling,r),e.length=r)}_$AR(t=this._$AA.nextSibling,e){for(this._$AP?.(!1,!0,e);t!==this._$AB;){let o=Lt(t).nextSibling;Lt(t).remove(),t=o}}setConnected(t){this._$AM===void 0&&(this._$Cv=t,this._$AP?.(t))}},Y=class{get tagName(){return this.element.tagName}get _$AU(){return this._$AM._$AU}constructor(t,e,o,r,n){this.type=1,this._$AH=u,this._$AN=void 0,this.element=t,this.name=e,this._$AM=r,this.options=n,o.length>2||o[0]!==""||o[1]!==""?(this._$AH=Array(o.length-1).fill(new String),this.strings=o):this._$AH=u}_$AI(t,e=this,o,r){let n=this.strings,i=!1;if(n===void 0)t=Q(this,t,e,0),i=!be(t)||t!==this._$AH&&t!==C,i&&(this._$AH=t);else{let l=t,a,d;for(t=n[0],a=0;a<n.length-1;a++)d=Q(this,l[o+a],e,a),d===C&&(d=this._$AH[a]),i||=!be(d)||d!==this._$AH[a],d===u?t=u:t!==u&&(t+=(d??"")+n[a+1]),this._$AH[a]=d}i&&!r&&this.j(t)}j(t){t===u?this.element.removeAttribute(this.name):this.element.setAttribute(this.name,t??"")}},Le=class extends Y{constructor(){super(...arguments),this.type=3}j(t){this.element[this.name]=t===u?void 0:t}},je=class extends Y{constructor(){super(...arguments),this.type=4}j(t){this.element.toggleAttribute(this.name,!!t&&t!==u)}},Ne=class extends Y{constructor(t,e,o,r,n){super(t,e,o,r,n),this.type=5}_$AI(t,e=this){if((t=Q(this,t,e,0)??u)===C)return;let o=this._$AH,r=t===u&&o!==u||t.capture!==o.capture||t.once!==o.once||t.passive!==o.passive,n=t!==u&&(o===u||r);r&&this.element.removeEventListener(this.name,this,o),n&&this.element.addEventListener(this.name,this,t),this._$AH=t}handleEvent(t){typeof this._$AH=="function"?this._$AH.call(this.options?.host??this.element,t):this._$AH.handleEvent(t)}},Me=class{constructor(t,e,o){this.element=t,this.type=6,this._$AN=void 0,this._$AM=e,this.options=o}get _$AU(){return this._$AM._$AU}_$AI(t){Q(this,t)}},Ft={M:dt,P:I,A:pt,C:1,L:Bt,R:Oe,D:zt,V:Q,I:oe,H:Y,N:je,U:Ne,B:Le,F:Me},Xo=ct.litHtmlPolyfillSupport;Xo?.(ve,oe),(ct.litHtmlVersions??=[]).push("3.3.3");var De=(s,t,e)=>{let o=e?.renderBefore??t,r=o._$litPart$;if(r===void 0){let n=e?.renderBefore??null;o._$litPart$=r=new oe(t.insertBefore(ye(),n),n,void 0,e??{})}return r._$AI(s),r};var mt=globalThis,L=class extends D{constructor(){super(...arguments),this.renderOptions={host:this},this._$Do=void 0}createRenderRoot(){let t=super.createRenderRoot();return this.renderOptions.renderBefore??=t.firstChild,t}update(t){let e=this.render();this.hasUpdated||(this.renderOptions.isConnected=this.isConnected),super.update(t),this._$Do=De(e,this.renderRoot,this.renderOptions)}connectedCallback(){super.connectedCallback(),this._$Do?.setConnected(!0)}disconnectedCallback(){super.disconnectedCallback(),this._$Do?.setConnected(!1)}render(){return C}};L._$litElement$=!0,L.finalized=!0,mt.litElementHydrateSupport?.({LitElement:L});var er=mt.litElementPolyfillSupport;er?.({LitElement:L});(mt.litElementVersions??=[]).push("4.2.2");var tr={attribute:!0,type:String,converter:fe,reflect:!1,hasChanged:Re},or=(s=tr,t,e)=>{let{kind:o,metadata:r}=e,n=globalThis.litPropertyMetadata.get(r);if(n===void 0&&globalThis.litPropertyMetadata.set(r,n=new Map),o==="setter"&&((s=Object.create(s)).wrapped=!0),n.set(e.name,s),o==="accessor"){let{name:i}=e;return{set(l){let a=t.get.call(this);t.set.call(this,l),this.requestUpdate(i,a,s,!0,l)},init(l){return l!==void 0&&this.C(i,void 0,s,l),l}}}if(o==="setter"){let{name:i}=e;return function(l){let a=this[i];t.call(this,l),this.requestUpdate(i,a,s,!0,l)}}throw Error("Unsupported decorator location: "+o)};function Z(s){return(t,e)=>typeof e=="object"?or(s,t,e):((o,r,n)=>{let i=r.hasOwnProperty(n);return r.constructor.createProperty(n,o),i?Object.getOwnPropertyDescriptor(r,n):void 0})(s,t,e)}function P(s){return Z({...s,state:!0,attribute:!1})}var J=(s,t,e)=>(e.configurable=!0,e.enumerable=!0,Reflect.decorate&&typeof t!="object"&&Object.defineProperty(s,t,e),e);function Vt(s,t){return(e,o,r)=>{let n=i=>i.renderRoot?.querySelector(s)??null;if(t){let{get:i,set:l}=typeof o=="object"?e:r??(()=>{let a=Symbol();return{get(){return this[a]},set(d){this[a]=d}}})();return J(e,o,{get(){let a=i.call(this);return a===void 0&&(a=n(this),(a!==null||this.hasUpdated)&&l.call(this,a)),a}})}return J(e,o,{get(){return n(this)}})}}var Ie={ATTRIBUTE:1,CHILD:2,PROPERTY:3,BOOLEAN_ATTRIBUTE:4,EVENT:5,ELEMENT:6},re=s=>(...t)=>({_$litDirective$:s,values:t}),U=class{constructor(t){}get _$AU(){return this._$AM._$AU}_$AT(t,e,o){this._$Ct=t,this._$AM=e,this._$Ci=o}_$AS(t,e){return this.update(t,e)}update(t,e){return this.render(...e)}};var{I:rr}=Ft,Kt=s=>s;var Wt=()=>document.createComment(""),se=(s,t,e)=>{let o=s._$AA.parentNode,r=t===void 0?s._$AB:t._$AA;if(e===void 0){let n=o.insertBefore(Wt(),r),i=o.insertBefore(Wt(),r);e=new rr(n,i,s,s.options)}else{let n=e._$AB.nextSibling,i=e._$AM,l=i!==s;if(l){let a;e._$AQ?.(s),e._$AM=s,e._$AP!==void 0&&(a=s._$AU)!==i._$AU&&e._$AP(a)}if(n!==r||l){let a=e._$AA;for(;a!==n;){let d=Kt(a).nextSibling;Kt(o).insertBefore(a,r),a=d}}}return e},z=(s,t,e=s)=>(s._$AI(t,e),s),sr={},Ue=(s,t=sr)=>s._$AH=t,Gt=s=>s._$AH,ze=s=>{s._$AR(),s._$AA.remove()};var He=re(class extends U{constructor(){super(...arguments),this.key=u}render(s,t){return this.key=s,t}update(s,[t,e]){return t!==this.key&&(Ue(s),this.key=t),e}});var nr="run_once",qe=class{constructor(t,e){this.hass=t;this.locale=e}ask(t,e){return this.send(`run_once/${t}`,e)}createCloudAddress(t){return this.send("cloud/cloudhook/create",{webhook_id:t})}resetBreaker(t){return this.callAction("reset_breaker",{breaker:t})}protect(t,e){return this.callAction("protect",{entity_id:t,...e})}async unprotect(t){let o=(await this.send("config/entity_registry/get",{entity_id:t})).labels.filter(r=>r!==nr);await this.send("config/entity_registry/update",{entity_id:t,labels:o})}get userId(){return this.hass.user?.id}automation(t,e){return this.send("call_service",{domain:"automation",service:t,service_data:e})}async editAutomation(t,e,o){try{return await this.hass.callApi(t,`config/automation/config/${e}`,o),!0}catch(r){let{status_code:n,body:i}=r;if(n===404||n===500)return!1;throw new Error(i?.message,{cause:r})}}async texts(t){let e=await this.hass.loadBackendTranslation(t,"run_once");return(o,r)=>e(`component.run_once.${t}.${o}`,r)}async explain(t){let e=t;return e.message?e.translation_domain!=="run_once"||!e.translation_key?e.message:(await this.texts("exceptions"))(`${e.translation_key}.message`,e.translation_placeholders)||e.message:this.locale.t("lost")}callAction(t,e){return this.send("call_service",{domain:"run_once",service:t,service_data:e})}send(t,e){return this.hass.connection.sendMessagePromise({type:t,...e})}};function Qt(s,t){return s?.locale!==t.locale||s.config!==t.config||s.user!==t.user}function $(s,t){customElements.get(s)||customElements.define(s,t)}var Yt={"offer.title":"No phone is told when something fails","offer.text":"Choose a phone, and it hears when an automation cannot finish.","offer.phone":"Phone","offer.make":"Alert this phone","offer.alias":"Run Once alert","offer.made":"The alert is set up, and a test is on its way to {name}.","offer.edit":"Edit the alert","offer.off":"Your alert “{name}” is switched off.","offer.switch_on":"Switch it on","offer.no_phone":"Sign in to the Home Assistant app on your phone, and come back here. For an email or another kind of message, use the blueprint “Run Once: dead letter alert”.","offer.blueprints":"Open the blueprints","offer.yaml":"Home Assistant's editor cannot save automations in this home. Add this to your automations in YAML, and reload them:"};var Zt={"automations.none":"There are no automations yet.","automations.create":"Create one under Settings. It will then be here, with a switch that protects it.","automation.gone":"This automation or script no longer exists.","start.title":"Start with one automation that matters","start.text":"Turn on its switch. Run Once then stops its duplicates, retries what fails, and tells you when something did not happen. You need not edit it, and the switch undoes it.","protect.named":"Protect {title}",protected:"Protected","protected.not":"Not protected","protected.by_steps":"Protected by its own steps or its blueprint","protected.by_trigger":"Protected by its trigger, with the default settings","protected.no_id":"It has no id, so it cannot be protected. Add an id to its YAML, and reload.",last_30_days:"Last 30 days",today:"Today","tally.none":"No runs","tally.done":["1 done","{count} done"],"tally.failed":["1 failed or in doubt","{count} failed or in doubt"],"tally.other":["1 other","{count} others"]};var Jt={"breakers.none":"No breakers","breakers.none.hint":"A breaker stops an automation for a while after several failures in a row. Ask for one in the automation's settings.","state.closed":"Closed: work passes","state.open":"Open: work is stopped","state.half_open":"Half open: the next run is a test","state.paused":"Paused",failures:["1 failure","{count} failures"],next_probe:"next test {time}",reset:"Reset",pause:"Pause",resume:"Resume"};var Xt={"diagnose.title":"Does it run twice?","diagnose.again":"Check again","diagnose.nothing":"Its recent runs show no repeat.","finding.times":["seen once","seen {count} times"],"cure.apply":"Apply the cure",compare:"Compare the two",run:"Run {number}"};var eo={"card.description":"Counts of dead letters, waiting work and duplicates, and the breakers that stop work.","card.more":["and 1 more","and {count} more"],automations:"Automations",history:"History",letters:"Dead letters",breakers:"Breakers",webhooks:"Webhooks",waiting:"Waiting",duplicates:"Duplicates",loading:"Loading…",back:"Back",cancel:"Cancel",dismiss:"Dismiss",lost:"The connection was lost before the answer came. Check the result before you try again.","problem.closed":"Run Once is not running. It is starting or reloading, or it has been disabled.","problem.disconnected":"There is no connection to Home Assistant.","problem.unreachable":"Run Once cannot reach its database.","problem.disk_full":"The disk of Run Once's database is full.","problem.read_only":"Run Once cannot write to its database.","problem.damaged":"Run Once's database is damaged.","problem.no_driver":"Run Once cannot install its PostgreSQL driver.","problem.moving":"Run Once cannot move its records out of the old database.","problem.wrong_password":"PostgreSQL refuses Run Once's password.","problem.newer":"Run Once's database is from a newer release.","problem.replaced":"Run Once's database has lost its records.",outage:"Some events, such as those with a key of yours, wait until it is back.","open.automation":"Open automation","open.script":"Open script","open.trace":"Open trace","open.repairs":"Open Repairs","open.breakers":"Show the breakers","open.history":"Show its history","search.key":"Search keys and errors","search.name":"Search by name",no_match:"Nothing matches.","scope.all":"All automations",reason:"Cause","reason.all":"All causes",outcome:"Result","outcome.all":"All results","page.range":"{from}–{to} of {total}","page.first":"First page","page.previous":"Previous page","page.next":"Next page","page.last":"Last page",attempts:"Attempts",automation:"Automation",context:"Context",data:"Data",differs:"differs",digest:"Data hash",error:"Error",latest_error:"Latest error",repeats:"A replay repeats",first_error:"First error",instance:"Instance",key:"Key",mode:"Mode",payload:"Event data","payload.cut":"The data is cut short here. The action run_once.list_dead_letters gives all of it.",script:"Script",step:"Step","step.at":"{action} (step {place})",time:"Time",trigger:"Trigger",trigger_id:"Trigger ID"};var to={"history.none":"Nothing has run yet.","history.none.hint":"Each run of a protected automation will be here.","history.limits":"The history keeps 30 days, and 100,000 operations at most.","operation.gone":"This operation is not in the history.","attempts.count":["1 attempt","{count} attempts"],"duplicates.count":["1 duplicate","{count} duplicates"],"outcome.done":"Done","outcome.waiting":"Waiting","outcome.failed":"Failed","outcome.in_doubt":"In doubt","outcome.expired":"Too late","outcome.rejected":"Rejected","outcome.bad_key":"Bad key","outcome.conflict":"Conflict","outcome.undeliverable":"Could not start","outcome.resolved":"Marked done","outcome.discarded":"Discarded","outcome.replaced":"Replaced","outcome.switched_off":"Switched off","outcome.timed_out":"Timed out","outcome.released":"Nothing to do","outcome.moved":"Moved",timeline:"Timeline","timeline.none":"The history has no steps for it.",arrived:"The event arrived","attempt.number":"Attempt {number}","result.done":"Done","result.sent":"Sent to the device","result.failed":"Failed","result.in_doubt":"In doubt","result.unavailable":"Its target was unavailable","result.ignored":"Failed, and the run went on","result.expired":"Too late, so it was left out","result.dropped":"Not started, because it was already running","result.timed_out":"Timed out","result.replaced":"A newer command took over","duplicate.stopped":"A duplicate was stopped","duplicate.different":"It carried other data. If these were two real events, the key must tell them apart.","duplicate.first":"First","duplicate.this":"Duplicate","duplicates.more":["1 other duplicate was stopped","{count} other duplicates were stopped"],"waiting.due":"Goes on at {time}","waiting.deadline":"Gives up at {time}",running:"Running","waits_for.retry":"Waiting for its next attempt","waits_for.outage":"Waiting for its destination to work again","waits_for.turn":"Waiting for its turn","waits_for.breaker":"Waiting for its breaker","waits_for.entity":"Waiting for a device","waits_for.wait":"In a delay or a wait"};var oo={letter:"This was not done","letters.none":"No dead letters","letters.none.hint":"Work that fails for good, or that may not have happened, waits here for you.","letters.count":["1 dead letter","{count} dead letters"],"letters.show_all":"Show all {count}",retrying:"Retrying","retrying.hint":"Run Once is still trying it by itself.","meaning.failed":"It failed, and the failed step took no effect.","meaning.in_doubt":"A step began, and nobody knows whether it took effect. Check for yourself, then answer.","meaning.expired":"Its time ran out before it could be done.","meaning.rejected":"Its breaker did not let it through.","meaning.bad_key":"The event gave no usable key, so nothing acted.","meaning.conflict":"Its key had been used with another payload, so nothing acted.","meaning.undeliverable":"Its automation could not be started again.","obstacle.missing":"Its automation or script no longer exists, or is not valid.","obstacle.unknown_internals":"Run Once cannot steer the runs of this Home Assistant version.","obstacle.off":"Its automation is switched off.","obstacle.conditions":"The conditions of its automation no longer hold.","obstacle.mode":"Its automation or script was already running, and its mode allows no more.","obstacle.error":"Its run failed before it reached the claim.","obstacle.stopped":"Its run ended before it reached the claim.","doubt.question":"Did it happen?","doubt.happened":"It happened","doubt.happened.effect":"Marks it done. Nothing runs.","doubt.happened.resume":"Marks this step done, and runs the steps after it.","doubt.not":"It did not: do it now","doubt.not.effect":"Runs it from this step on, and skips the automation's conditions.","doubt.not.restart":"It cannot go on from this step, so it starts again and repeats the steps that were done. It skips the automation's conditions.","doubt.forget":"Forget it",replay:"Replay",resolve:"Mark done",discard:"Discard",force:"Force replay","all.replay":"Replay all","all.resolve":"Mark all done","all.discard":"Discard all","confirm.replay":["Replay this dead letter?","Replay {count} dead letters?"],"confirm.resolve":["Mark this dead letter done?","Mark {count} dead letters done?"],"confirm.discard":["Discard this dead letter?","Discard {count} dead letters?"],"confirm.force":["Force the replay of this dead letter?","Force the replay of {count} dead letters?"],"explain.replay":"The saved event goes through its automation again. Steps that are done are not repeated.","explain.resolve":"This records that the work did happen. Nothing runs, and the saved event is deleted.","explain.discard":"The work is given up, and the saved event is deleted. This cannot be undone.","explain.force":"A forced replay skips the automation's conditions. It also runs if the work has been done or replaced since. If finished steps have been edited, it repeats them.","warn.in_doubt":"These may have taken effect. Those that could act twice are left, and you are asked about them next.","force.in_doubt":"This may act twice. Force it only if you have checked that the work did not happen.","force.replaced":"This carries out an old command after a newer one, and may undo it.","force.pair":"This makes the failed call, and then the calls that followed it a second time.","force.touched":"This may undo what a person or an automation has done since.","force.done_since":"The work has been done, so this will act twice.","force.conditions":"The conditions do not hold now. Force it only if the work is still wanted.","replay.running":["Running…","Replaying: {ended} of {count} have ended."],"replay.done":["It ran, and is done.","{count} ran, and are done."],"replay.setback":"It failed again, and is being retried: {error}","replay.closed":["1 letter was closed in another way.","{count} letters were closed in another way."],"replay.failed":["1 letter is still not done: {error}","{count} letters are still not done. For example: {error}"],"done.resolve":["1 letter marked done.","{count} letters marked done."],"done.discard":["1 letter discarded.","{count} letters discarded."],"skipped.replay":["1 letter was not replayed.","{count} letters were not replayed."],"skipped.resolve":["1 letter was not marked done.","{count} letters were not marked done."],"skipped.discard":["1 letter was not discarded.","{count} letters were not discarded."],"why.unknown":"The record no longer exists.","why.closed":"The work had already been done or discarded.","why.in_progress":"An attempt is under way or waiting.","why.not_replayable":"No trigger was saved, so there is nothing to replay. Send the event again yourself.","why.breaker":"The breaker is open or paused. Reset or resume it first.","why.in_doubt":"The work may have taken effect, and there is no verification to tell.","why.replaced":"A newer command has been given for the same subject.","why.pair":"A later step may have undone the failed step, so these calls would be made again:","why.touched":"Since then, these have been changed or have got another command:","why.done_since":"The same key has been done since."};var ro={settings:"Settings","settings.hint":"None is needed. An empty field has its default.","key.hint":"A template that gives the same value for two events that are the same, such as {example}.","period.none":"No limit","period.hour":"Hour","period.day":"Day","period.week":"Week","period.month":"Month",unit:"Unit","unit.seconds":"seconds","unit.minutes":"minutes","unit.hours":"hours","unit.days":"days","unit.forever":"forever",save:"Save",save_and_protect:"Save and protect",saved:"Saved."};var so={"webhooks.none":"No webhooks","webhooks.none.hint":"A webhook is an address at which another service tells your home that something happened. Give an automation the trigger “Webhook with an answer”, and its address will be here.","webhooks.secret":"Paste an address into the service that should start the automation. Keep it private: whoever knows it can send to it.","webhook.off":"Switched off","webhook.invalid":"Not working: the automation has a mistake","webhook.forwards":"Forwards to {to}","webhook.local":"From your own network only","webhook.anywhere":"From anywhere","webhook.signed":"The sender needs the secret","webhook.unsigned":"No secret is needed","webhook.no_url":"This is the address in your browser, and the sender may not reach it. Set the right one under Settings > System > Network.","webhook.no_cloud":"Or sign in to Home Assistant Cloud, which can give this webhook an address.","webhook.cloud":"Address through Home Assistant Cloud","webhook.cloud.create":"Get an address from Home Assistant Cloud","webhook.quiet":"No event has come since Home Assistant started.","webhook.taken":"Last event: {time}.","webhook.refused":"Last turned away: {time}.","webhook.refusal.unknown":"It came from outside your network. To allow that, switch off “Local senders only” in the automation.","webhook.refusal.unsigned":"It came without the secret. Enter the secret in the sending service. If it is there already, fill in “Header with the secret” in the automation.","webhook.refusal.wrong_signature":"Its secret did not match. Enter the same secret in the automation and in the sending service.","webhook.refusal.stale_signature":"It was signed too long ago. Check the clocks of Home Assistant and of the sender.","webhook.refusal.bad_body":"Its content could not be read. The sender was told why.","webhook.refusal.too_large":"It was larger than 1 MB.","webhook.refusal.too_slow":"It took too long to arrive.",address:"Address",copy:"Copy",copied:"Copied"};var ft={...Yt,...Zt,...Jt,...Xt,...eo,...to,...oo,...ro,...so};var no={"offer.title":"Ningún teléfono recibe aviso cuando algo falla","offer.text":"Elige un teléfono, y recibirá un aviso cuando una automatización no pueda terminar.","offer.phone":"Teléfono","offer.make":"Avisar a este teléfono","offer.alias":"Alerta de Run Once","offer.made":"La alerta está lista, y una prueba va de camino a {name}.","offer.edit":"Editar la alerta","offer.off":"Tu alerta «{name}» está desactivada.","offer.switch_on":"Activarla","offer.no_phone":"Inicia sesión en la aplicación de Home Assistant en tu teléfono, y vuelve aquí. Para un correo u otro tipo de mensaje, usa el plano «Run Once: dead letter alert».","offer.blueprints":"Abrir los planos","offer.yaml":"El editor de Home Assistant no puede guardar automatizaciones en esta casa. Añade esto a tus automatizaciones en YAML, y recárgalas:"};var io={"automations.none":"Todavía no hay automatizaciones.","automations.create":"Crea una en Configuración. Después aparecerá aquí, con un interruptor para protegerla.","automation.gone":"Esta automatización o este script ya no existe.","start.title":"Empieza por una automatización importante","start.text":"Activa su interruptor. Run Once detendrá sus duplicados, reintentará lo que falle y te avisará cuando algo no se haya hecho. No hace falta editarla, y el interruptor lo deshace.","protect.named":"Proteger {title}",protected:"Con protección","protected.not":"Sin protección","protected.by_steps":"Con la protección de sus propios pasos o de su plano","protected.by_trigger":"Con la protección de su desencadenante y los ajustes predeterminados","protected.no_id":"No tiene id, así que no se puede proteger. Añade un id a su YAML y recarga.",last_30_days:"Últimos 30 días",today:"Hoy","tally.none":"Sin ejecuciones","tally.done":["1 hecha","{count} hechas"],"tally.failed":["1 fallida o en duda","{count} fallidas o en duda"],"tally.other":["1 con otro resultado","{count} con otro resultado"]};var ao={"breakers.none":"No hay disyuntores","breakers.none.hint":"Un disyuntor detiene un rato una automatización tras varios fallos seguidos. Pide uno en los ajustes de la automatización.","state.closed":"Cerrado: el trabajo pasa","state.open":"Abierto: el trabajo se detiene","state.half_open":"Semiabierto: la próxima ejecución es una prueba","state.paused":"En pausa",failures:["1 fallo","{count} fallos"],next_probe:"próxima prueba: {time}",reset:"Restablecer",pause:"Pausar",resume:"Reanudar"};var lo={"diagnose.title":"¿Se ejecuta dos veces?","diagnose.again":"Revisar","diagnose.nothing":"Sus últimas ejecuciones no muestran ninguna repetición.","finding.times":["visto 1 vez","visto {count} veces"],"cure.apply":"Aplicar la solución",compare:"Comparar las dos",run:"Ejecución {number}"};var co={"card.description":"Cuenta las cartas muertas, el trabajo en espera y los duplicados, y muestra los disyuntores que detienen trabajo.","card.more":["y 1 más","y {count} más"],automations:"Automatizaciones",history:"Historial",letters:"Cartas muertas",breakers:"Disyuntores",webhooks:"Webhooks",waiting:"En espera",duplicates:"Duplicados",loading:"Cargando…",back:"Atrás",cancel:"Cancelar",dismiss:"Cerrar",lost:"La conexión se perdió antes de la respuesta. Comprueba el resultado antes de volver a intentarlo.","problem.closed":"Run Once no está en marcha. Se está iniciando o recargando, o se ha deshabilitado.","problem.disconnected":"No hay conexión con Home Assistant.","problem.unreachable":"Run Once no puede acceder a su base de datos.","problem.disk_full":"El disco de la base de datos de Run Once está lleno.","problem.read_only":"Run Once no puede escribir en su base de datos.","problem.damaged":"La base de datos de Run Once está dañada.","problem.no_driver":"Run Once no puede instalar su controlador de PostgreSQL.","problem.moving":"Run Once no puede trasladar sus registros desde la base de datos anterior.","problem.wrong_password":"PostgreSQL rechaza la contraseña de Run Once.","problem.newer":"La base de datos de Run Once es de una versión más reciente.","problem.replaced":"La base de datos de Run Once ha perdido sus registros.",outage:"Algunos eventos, como los que tienen una clave tuya, esperan hasta que vuelva.","open.automation":"Abrir la automatización","open.script":"Abrir el script","open.trace":"Abrir la traza","open.repairs":"Abrir Reparaciones","open.breakers":"Ver los disyuntores","open.history":"Ver su historial","search.key":"Buscar claves y errores","search.name":"Buscar por nombre",no_match:"Nada coincide.","scope.all":"Origen: todos",reason:"Causa","reason.all":"Causa: todas",outcome:"Resultado","outcome.all":"Estado: todos","page.range":"{from}–{to} de {total}","page.first":"Primera página","page.previous":"Página anterior","page.next":"Página siguiente","page.last":"Última página",attempts:"Intentos",automation:"Automatización",context:"Contexto",data:"Datos",differs:"difiere",digest:"Hash de datos",error:"Error",latest_error:"Último error",repeats:"Un reenvío repite",first_error:"Primer error",instance:"Instancia",key:"Clave",mode:"Modo",payload:"Datos del evento","payload.cut":"Aquí los datos están recortados. La acción run_once.list_dead_letters los da completos.",script:"Script",step:"Paso","step.at":"{action} (paso {place})",time:"Hora",trigger:"Desencadenante",trigger_id:"ID del desencadenante"};var po={"history.none":"Todavía no se ha ejecutado nada.","history.none.hint":"Aquí aparecerá cada ejecución de una automatización protegida.","history.limits":"El historial guarda 30 días, y 100.000 operaciones como máximo.","operation.gone":"Esta operación no está en el historial.","attempts.count":["1 intento","{count} intentos"],"duplicates.count":["1 duplicado","{count} duplicados"],"outcome.done":"Hecha","outcome.waiting":"En espera","outcome.failed":"Fallida","outcome.in_doubt":"En duda","outcome.expired":"Caducada","outcome.rejected":"Rechazada","outcome.bad_key":"Clave no válida","outcome.conflict":"Conflicto","outcome.undeliverable":"No se inició","outcome.resolved":"Marcada como hecha","outcome.discarded":"Descartada","outcome.replaced":"Sustituida","outcome.switched_off":"Desactivada","outcome.timed_out":"Espera agotada","outcome.released":"Nada que hacer","outcome.moved":"Trasladada",timeline:"Cronología","timeline.none":"El historial no tiene sus pasos.",arrived:"Llegó el evento","attempt.number":"Intento {number}","result.done":"Hecho","result.sent":"Enviado al dispositivo","result.failed":"Falló","result.in_doubt":"En duda","result.unavailable":"Su objetivo no estaba disponible","result.ignored":"Falló, y la ejecución siguió","result.expired":"Demasiado tarde, así que se omitió","result.dropped":"No se inició porque ya estaba en marcha","result.timed_out":"Se agotó la espera","result.replaced":"Lo sustituyó una orden más reciente","duplicate.stopped":"Se detuvo un duplicado","duplicate.different":"Traía otros datos. Si eran dos eventos reales, la clave debe distinguirlos.","duplicate.first":"Primero","duplicate.this":"Duplicado","duplicates.more":["Se detuvo otro duplicado","Se detuvieron otros {count} duplicados"],"waiting.due":"Continúa: {time}","waiting.deadline":"Se rinde: {time}",running:"En curso","waits_for.retry":"Espera su próximo intento","waits_for.outage":"Espera a que su destino vuelva a funcionar","waits_for.turn":"Espera su turno","waits_for.breaker":"Espera a su disyuntor","waits_for.entity":"Espera a un dispositivo","waits_for.wait":"En un retardo o una espera"};var uo={letter:"Esto no se hizo","letters.none":"No hay cartas muertas","letters.none.hint":"Aquí te espera el trabajo que falla del todo o que quizá no se hizo.","letters.count":["1 carta muerta","{count} cartas muertas"],"letters.show_all":"Ver las {count}",retrying:"Reintentando","retrying.hint":"Run Once sigue intentándolo por su cuenta.","meaning.failed":"Falló, y el paso fallido no tuvo efecto.","meaning.in_doubt":"Un paso empezó y no se sabe si tuvo efecto. Compruébalo y después responde.","meaning.expired":"Se acabó su plazo antes de que pudiera hacerse.","meaning.rejected":"Su disyuntor no la dejó pasar.","meaning.bad_key":"El evento no dio una clave válida, así que no se actuó.","meaning.conflict":"Su clave ya se había usado con otro contenido, así que no se actuó.","meaning.undeliverable":"No se pudo volver a iniciar su automatización.","obstacle.missing":"Su automatización o script ya no existe, o no es válido.","obstacle.unknown_internals":"Run Once no puede dirigir las ejecuciones de esta versión de Home Assistant.","obstacle.off":"Su automatización está desactivada.","obstacle.conditions":"Las condiciones de su automatización ya no se cumplen.","obstacle.mode":"Su automatización o script ya estaba en marcha, y su modo no admite más.","obstacle.error":"Su ejecución falló antes de reclamar la clave.","obstacle.stopped":"Su ejecución terminó antes de reclamar la clave.","doubt.question":"¿Se hizo?","doubt.happened":"Sí, se hizo","doubt.happened.effect":"La marca como hecha. No se ejecuta nada.","doubt.happened.resume":"Marca este paso como hecho y ejecuta los siguientes.","doubt.not":"No se hizo: hazlo ahora","doubt.not.effect":"La ejecuta desde este paso y se salta las condiciones de la automatización.","doubt.not.restart":"No puede seguir desde este paso, así que empieza de nuevo y repite los pasos ya hechos. Se salta las condiciones de la automatización.","doubt.forget":"Olvídalo",replay:"Reenviar",resolve:"Marcar hecha",discard:"Descartar",force:"Forzar el reenvío","all.replay":"Reenviar todas","all.resolve":"Marcar todas hechas","all.discard":"Descartar todas","confirm.replay":["¿Reenviar esta carta muerta?","¿Reenviar {count} cartas muertas?"],"confirm.resolve":["¿Marcar esta carta muerta como hecha?","¿Marcar {count} cartas muertas como hechas?"],"confirm.discard":["¿Descartar esta carta muerta?","¿Descartar {count} cartas muertas?"],"confirm.force":["¿Forzar el reenvío de esta carta muerta?","¿Forzar el reenvío de {count} cartas muertas?"],"explain.replay":"El evento guardado vuelve a pasar por su automatización. Los pasos ya hechos no se repiten.","explain.resolve":"Así queda registrado que el trabajo sí se hizo. No se ejecuta nada y el evento guardado se elimina.","explain.discard":"Se renuncia al trabajo y el evento guardado se elimina. No se puede deshacer.","explain.force":"Un reenvío forzado se salta las condiciones de la automatización. También se ejecuta si el trabajo ya se hizo o se sustituyó. Si se han editado pasos ya hechos, los repite.","warn.in_doubt":"Puede que ya hayan tenido efecto. Las que podrían actuar dos veces se dejan, y después se te pregunta por ellas.","force.in_doubt":"Esto puede actuar dos veces. Fuérzalo solo si has comprobado que el trabajo no se hizo.","force.replaced":"Esto ejecuta una orden antigua después de otra más reciente, y puede deshacerla.","force.pair":"Esto hace la llamada fallida, y después repite las llamadas que la siguieron.","force.touched":"Esto puede deshacer lo que una persona o una automatización ha hecho desde entonces.","force.done_since":"El trabajo ya se hizo, así que esto actuará dos veces.","force.conditions":"Ahora las condiciones no se cumplen. Fuérzalo solo si el trabajo todavía hace falta.","replay.running":["En curso…","Reenviando: han terminado {ended} de {count}."],"replay.done":["Se ejecutó y está hecha.","{count} se ejecutaron y están hechas."],"replay.setback":"Volvió a fallar y se está reintentando: {error}","replay.closed":["1 carta se cerró de otro modo.","{count} cartas se cerraron de otro modo."],"replay.failed":["1 carta sigue sin hacerse: {error}","{count} cartas siguen sin hacerse. Por ejemplo: {error}"],"done.resolve":["1 carta marcada como hecha.","{count} cartas marcadas como hechas."],"done.discard":["1 carta descartada.","{count} cartas descartadas."],"skipped.replay":["1 carta no se reenvió.","{count} cartas no se reenviaron."],"skipped.resolve":["1 carta no se marcó como hecha.","{count} cartas no se marcaron como hechas."],"skipped.discard":["1 carta no se descartó.","{count} cartas no se descartaron."],"why.unknown":"El registro ya no existe.","why.closed":"El trabajo ya se había hecho o descartado.","why.in_progress":"Hay un intento en curso o en espera.","why.not_replayable":"No se guardó el desencadenante, así que no hay nada que reenviar. Vuelve a enviar tú el evento.","why.breaker":"El disyuntor está abierto o en pausa. Restablécelo o reanúdalo primero.","why.in_doubt":"El trabajo puede haber tenido efecto, y no hay verificación que lo aclare.","why.replaced":"Se ha dado una orden más reciente para el mismo asunto.","why.pair":"Un paso posterior pudo deshacer el paso fallido, así que se repetirían estas llamadas:","why.touched":"Desde entonces, esto ha cambiado o ha recibido otra orden:","why.done_since":"La misma clave se ha completado desde entonces."};var ho={settings:"Ajustes","settings.hint":"Ninguno es necesario. Un campo vacío usa su valor predeterminado.","key.hint":"Una plantilla que da el mismo valor para dos eventos iguales, como {example}.","period.none":"Sin límite","period.hour":"Hora","period.day":"Día","period.week":"Semana","period.month":"Mes",unit:"Unidad","unit.seconds":"segundos","unit.minutes":"minutos","unit.hours":"horas","unit.days":"días","unit.forever":"para siempre",save:"Guardar",save_and_protect:"Guardar y proteger",saved:"Guardado."};var mo={"webhooks.none":"No hay webhooks","webhooks.none.hint":"Un webhook es una dirección en la que otro servicio avisa a tu casa de que ha pasado algo. Añade a una automatización el desencadenante «Webhook con respuesta», y su dirección aparecerá aquí.","webhooks.secret":"Pega la dirección en el servicio que deba iniciar la automatización. No la compartas: quien la conozca puede enviarle eventos.","webhook.off":"Desactivada","webhook.invalid":"No funciona: la automatización tiene un error","webhook.forwards":"Reenvía a {to}","webhook.local":"Solo desde tu red","webhook.anywhere":"Desde cualquier lugar","webhook.signed":"El remitente necesita el secreto","webhook.unsigned":"No hace falta ningún secreto","webhook.no_url":"Esta es la dirección de tu navegador, y puede que el remitente no la alcance. Define la correcta en Configuración > Sistema > Red.","webhook.no_cloud":"O inicia sesión en Home Assistant Cloud, que puede dar una dirección a este webhook.","webhook.cloud":"Dirección a través de Home Assistant Cloud","webhook.cloud.create":"Obtener una dirección de Home Assistant Cloud","webhook.quiet":"No ha llegado ningún evento desde que arrancó Home Assistant.","webhook.taken":"Último evento: {time}.","webhook.refused":"Último rechazado: {time}.","webhook.refusal.unknown":"Venía de fuera de tu red. Para permitirlo, desactiva «Solo remitentes locales» en la automatización.","webhook.refusal.unsigned":"Venía sin el secreto. Escríbelo en el servicio que envía. Si ya está, rellena «Cabecera con el secreto» en la automatización.","webhook.refusal.wrong_signature":"Su secreto no coincidía. Escribe el mismo secreto en la automatización y en el servicio que envía.","webhook.refusal.stale_signature":"Se firmó hace demasiado tiempo. Revisa los relojes de Home Assistant y del remitente.","webhook.refusal.bad_body":"No se pudo leer su contenido. Se le dijo al remitente por qué.","webhook.refusal.too_large":"Ocupaba más de 1 MB.","webhook.refusal.too_slow":"Tardó demasiado en llegar.",address:"Dirección",copy:"Copiar",copied:"Copiada"};var fo={...no,...io,...ao,...lo,...co,...po,...uo,...ho,...mo};var ir={en:ft,es:fo};function ar(s){return s==="system"?new Intl.DateTimeFormat(void 0,{hour:"numeric"}).resolvedOptions().hourCycle:{12:"h12",24:"h23"}[s]}function go({locale:s,config:t}){let{language:e}=s,o=ir[e.replace(/-.*/,"")]??ft,r=new Intl.NumberFormat(e),n=s.time_zone==="server"?t.time_zone:void 0,i=f=>new Intl.DateTimeFormat(e,{timeZone:n,...f}),l={hour:"numeric",minute:"2-digit",second:"2-digit",hourCycle:ar(s.time_format)},a={month:"short",day:"numeric"},d=i({}),h=i(l),p=i({...l,...a}),m=i({...l,...a,fractionalSecondDigits:3}),g=i({...a,timeZone:"UTC"});function y(f,b={}){return(typeof f=="string"?f:f[b.count===1?0:1]).replace(/{(\w+)}/g,(V,nt)=>{let ue=b[nt]??"";return typeof ue=="number"?r.format(ue):ue})}return{language:e,t:(f,...b)=>y(o[f],b[0]),word(f,b){let S=`${f}.${b}`;return S in o?y(o[S]):b},number:f=>r.format(f),compare:new Intl.Collator(e,{numeric:!0}).compare,time(f){let b=new Date(f);return(d.format(b)===d.format()?h:p).format(b)},exactTime:f=>m.format(new Date(f)),day:f=>g.format(new Date(f))}}var we=s=>s??u;var lr=/^[0-7][0-9A-HJKMNP-TV-Z]{25}$/,cr={success:"check-circle-outline",info:"information-outline",warning:"alert-outline",error:"alert-circle-outline",neutral:"information-outline"};function T(s,t=""){return c`<ha-icon class=${t} icon="mdi:${s}" aria-hidden="true"></ha-icon>`}function H(s,t,e={}){let{look:o="",name:r,off:n=!1}=e;return c`<button
    type="button"
    class=${o}
    title=${we(r)}
    aria-label=${we(r)}
    aria-disabled=${n}
    @click=${n?u:t}
  >
    ${s}
  </button>`}function q(s,t,e){return H(T(s),e,{look:"round",name:t})}function yo(s,t,e,o=!1){return c`<button
    type="button"
    role="switch"
    aria-label=${s}
    aria-checked=${t}
    aria-disabled=${o}
    @click=${o?u:e}
  ></button>`}function x(s,t,e=u){return c`<div class="alert ${s}">
    ${T(cr[s])}
    <div>${t}</div>
    ${e}
  </div>`}function X(s,t){return c`<span class="badge ${t}">${s}</span>`}function _(s,t,e){return c`<div class="empty">
    ${T(s)}
    <p>${t}</p>
    ${e&&c`<small>${e}</small>`}
  </div>`}function A(...s){return s.filter(Boolean).join(" · ")}function R(s,...t){return c`<span class="lines"
    ><span>${s}</span> <small>${A(...t)}</small></span
  >`}function ne(s,t){return s.length>t?`${s.slice(0,t)}…`:s}function gt(s){return Array.isArray(s)?A(...s):s??void 0}function ie(s){let t=gt(s);return t&&lr.test(t)?void 0:t}function bo({t:s,word:t},e,o){let r=e!=="closed"&&e!=="disconnected",n=c`<p><a href="/config/repairs">${s("open.repairs")}</a></p>`,i=c`<p>${t("problem",e)}</p>
    ${r?c`<p>${s("outage")}</p>`:u} ${r&&o?n:u}`;return c`<div role="alert">${x(r?"error":"warning",i)}</div>`}var vo="important",dr=" !"+vo,wo=re(class extends U{constructor(s){if(super(s),s.type!==Ie.ATTRIBUTE||s.name!=="style"||s.strings?.length>2)throw Error("The `styleMap` directive must be used in the `style` attribute and must be the only part in the attribute.")}render(s){return Object.keys(s).reduce((t,e)=>{let o=s[e];return o==null?t:t+`${e=e.includes("-")?e:e.replace(/(?:^(webkit|moz|ms|o)|)(?=[A-Z])/g,"-$&").toLowerCase()}:${o};`},"")}update(s,[t]){let{style:e}=s.element;if(this.ft===void 0)return this.ft=new Set(Object.keys(t)),this.render(t);for(let o of this.ft)t[o]==null&&(this.ft.delete(o),o.includes("-")?e.removeProperty(o):e[o]=null);for(let o in t){let r=t[o];if(r!=null){this.ft.add(o);let n=typeof r=="string"&&r.endsWith(dr);o.includes("-")||n?e.setProperty(o,n?r.slice(0,-11):r,n?vo:""):e[o]=r}}return C}});var Be="/run-once",yt=["automations","history","letters","breakers","webhooks"];function $o(){return`${location.pathname}/`.startsWith(`${Be}/`)}function $e(){let[s,t]=location.pathname.slice(Be.length+1).split("/"),e=[...new URLSearchParams(location.search)].filter(([,n])=>n),o=Object.fromEntries(e),r=yt.find(n=>n===s);return r?{tab:r,id:t||void 0,params:o}:{tab:"automations",params:o}}function E(s,t={}){let e=Object.entries(t).filter(o=>!!o[1]);return`${Be}/${s}${e.length?"?":""}${new URLSearchParams(e).toString()}`}function ae(s,t){return`${Be}/${s}/${t}`}function bt({tab:s,params:t},e){let o=E(s,{...t,page:void 0,as_of:void 0,...e});history.replaceState(history.state,"",o),window.dispatchEvent(new CustomEvent("location-changed",{detail:{replace:!0}}))}function j({params:s},t){return/^[1-9]\d{0,6}$/.test(s.page??"")?(Number(s.page)-1)*t:0}function xo({entity_id:s,item_id:t}){let e=t?`edit/${encodeURIComponent(t)}`:`show/${s}`;return`/config/${B(s)}/${e}`}function _o({entity_id:s,item_id:t,run_id:e}){return!s||!t||!e?void 0:`${`/config/${B(s)}/trace/${encodeURIComponent(t)}`}?run_id=${encodeURIComponent(e)}`}function B(s){return s.startsWith("script.")?"script":"automation"}var pr=300,Fe=["failed","in_doubt","expired","rejected","bad_key","conflict","undeliverable"],ur={done:"success",resolved:"success",sent:"info",waiting:"info",in_doubt:"warning",unavailable:"warning",failed:"error",expired:"error",rejected:"error",bad_key:"error",conflict:"error",undeliverable:"error"};function le(s){return ur[s]??"neutral"}function ce({word:s},t){return X(s("outcome",t),le(t))}function ee({word:s},{error:t,obstacle:e}){return e?`${s("obstacle",e)} ${t}`.trim():t}function Ve({t:s},t){let o=t.place.split("/").filter(r=>/^\d+$/.test(r)).map(r=>Number(r)+1).join(".");return o?s("step.at",{action:t.action,place:o}):t.action}function Ke(s){let t=s.filter(([,e])=>e);return c`<dl>
    ${t.map(([e,o])=>c`<dt>${e}</dt>
          <dd>${o}</dd>`)}
  </dl>`}function We({t:s},t,e,o){let r=i=>c`<td>${ne(i,pr)}</td>`,n=([i,l],a)=>{let d=e.map(m=>l(m)??"–");if(d.every(m=>m==="–"))return u;let h=a>0&&new Set(d).size>1,p=c`<span role="img" aria-label=${s("differs")}>≠</span>`;return c`<tr class=${h?"differs":""}>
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
  </table>`}function Ge(s,t){let e=_o(t);return e&&c`<a href=${e} rel="external">${s}</a>`}function Qe({t:s},t){return c`<a href=${xo(t)}>${s(`open.${B(t.entity_id)}`)}</a>`}function ko(s){let t={done:0,failed:0,other:0};for(let[e,o]of s.flatMap(r=>Object.entries(r??{}))){let r=le(e);r==="success"?t.done+=o:r==="error"||r==="warning"?t.failed+=o:t.other+=o}return t}function Ao({t:s},{done:t,failed:e,other:o}){return A(t>0&&s("tally.done",{count:t}),e>0&&s("tally.failed",{count:e}),o>0&&s("tally.other",{count:o}))||s("tally.none")}function xe(s,{counts:t}){return Ao(s,ko(Object.values(t)))}function Ye(s,t,e){let o=e.map(l=>({day:l,...ko([t.counts[l]])})),r=Math.max(...o.map(l=>l.done+l.failed+l.other)),n=(l,a)=>a>0?c`<i class=${l} style=${wo({height:`${100*a/r}%`})}></i>`:void 0,i=`${s.t("last_30_days")}: ${xe(s,t)}`;return c`<div class="chart" role="img" aria-label=${i}>
    ${o.map(l=>c`<span title="${s.day(l.day)}: ${Ao(s,l)}">
          ${n("error",l.failed)}${n("neutral",l.other)}${n("success",l.done)}
        </span>`)}
  </div>`}function hr(s,{protect:t},e){if(!t)return u;let{entity_id:o,...r}=t,n=()=>s.app.api.protect(o,r).then(e);return s.action(s.app.locale.t("cure.apply"),n,"loud")}function So(s,t,e){let{locale:o}=s.app,{t:r}=o,n=r("finding.times",{count:t.count}),i=c`<details>
    <summary>${r("compare")}</summary>
    ${mr(o,t.evidence)}
  </details>`;return x(t.stopped?"info":"warning",c`<p><b>${t.title}</b> <small>${n}</small></p>
      <p>${t.summary}</p>
      <p>${t.cure}</p>
      ${t.evidence.length?i:u} ${hr(s,t,e)}`)}function mr(s,t){let{t:e,exactTime:o}=s,r=t.map((n,i)=>{let l=e("run",{number:i+1});return Ge(l,n)??l});return We(s,r,t,[[e("time"),n=>n.time&&o(n.time)],[e("automation"),n=>n.entity_id],[e("trigger"),n=>n.trigger_platform],[e("trigger_id"),n=>n.trigger_id],[e("context"),n=>n.context_id],[e("data"),({data:n})=>n==null||typeof n=="string"?n:JSON.stringify(n)],[e("mode"),n=>n.mode],[e("instance"),n=>n.instance]])}function vt({labelled:s,claims:t,by_trigger:e}){return s||t||e}function _e({t:s},t){let{claims:e,by_trigger:o,item_id:r}=t;return e?s("protected.by_steps"):o?s("protected.by_trigger"):r?void 0:s("protected.no_id")}function Ze(s,t,e){let{api:o,locale:r}=s.app,{entity_id:n,title:i,labelled:l,settings:a,claims:d,item_id:h}=t;if(d||t.by_trigger)return T("shield-check","success");let p=async()=>{await(l?o.unprotect(n):o.protect(n,a)),await e()},m=r.t("protect.named",{title:i});return yo(m,l,()=>{s.perform(p)},!h)}var To={duplicates:{key:"key",period:"period",window:"duration",ttl:"duration",ignore_dropouts:"flag"},recovery:{retries:"count",give_up_after:"duration",verify_timeout:"duration",breaker:"name",safe_to_repeat:"flag"},timing:{min_interval:"duration",catch_up:"duration",in_order:"flag"}},fr=["hour","day","week","month"],gr={seconds:1,minutes:60,hours:3600,days:86400},Je=1e12;function Eo(s,t,e){let o=([r,n])=>c`<div class="field ${n==="flag"?n:""}">
      <label for=${r}>${t(`protect.fields.${r}.name`)}</label>
      ${yr(s,r,n,e[r])}
      <small id="${r}-hint">
        ${n==="key"?s.t("key.hint",{example:"{{ trigger.json.id }}"}):t(`protect.fields.${r}.description`)}
      </small>
    </div>`;return Object.entries(To).map(([r,n])=>c`<fieldset>
        <legend>${t(`protect.sections.${r}.name`)}</legend>
        ${Object.entries(n).map(o)}
      </fieldset>`)}function Po(s,t){return s.map(([e,o])=>c`<option value=${e} ?selected=${e===t}>${o}</option>`)}function yr(s,t,e,o){let{t:r}=s,n=`${t}-hint`;switch(e){case"key":return c`<textarea
        id=${t}
        name=${t}
        class="code"
        rows="2"
        spellcheck="false"
        autocapitalize="off"
        aria-describedby=${n}
        .defaultValue=${Ro(o)}
      ></textarea>`;case"period":return c`<select id=${t} name=${t} aria-describedby=${n}>
        <option value="">${r("period.none")}</option>
        ${Po(fr.map(i=>[i,r(`period.${i}`)]),o)}
      </select>`;case"duration":return br(s,t,o);case"flag":return c`<input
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
      />`}}function br({t:s,word:t},e,o){let r=Object.entries(gr).map(([l,a])=>[a,t("unit",l)]);e==="ttl"&&r.push([Je,s("unit.forever")]);let n=typeof o=="number"?o:void 0,i=r.findLast(([l])=>n&&n%l===0)?.[0]??1;return c`<div class="inline">
    <input
      id=${e}
      name=${e}
      type="number"
      min="0"
      step="any"
      aria-describedby="${e}-hint"
      .defaultValue=${n===void 0||i===Je?"":String(n/i)}
    />
    <select name="${e}-unit" aria-label=${s("unit")}>
      ${Po(r,i)}
    </select>
  </div>`}function Ro(s){return Array.isArray(s)?s.join(`
`):String(s??"")}function Co(s,t){let e=new FormData(s),o=i=>(e.get(i)??"").trim(),r=(i,l)=>{let a=o(i),d=Number(o(`${i}-unit`));if(d===Je)return Je;if(a)return l==="key"?a===Ro(t.key).trim()?t.key:a:l==="duration"?Number(a)*d:l==="count"?Number(a):l==="flag"?!0:a},n=Object.values(To).flatMap(i=>Object.entries(i));return Object.fromEntries(n.map(([i,l])=>[i,r(i,l)]))}var w=class{constructor(t,e,o={}){this.page=t;this.load=e;this.options=o;this.loading=!1;this.stale=!1;t.addController(this)}hostUpdate(){let{app:t}=this.page,e=this.options.costly?t.locale:t;this.loadedFor!==e&&(this.loadedFor=e,this.refresh())}hostDisconnected(){clearTimeout(this.timer)}async refresh(){if(this.stale=!0,this.loading)return;for(this.loading=!0,clearTimeout(this.timer);this.takeStale();)await this.loadOnce();this.loading=!1;let t=this.value&&this.options.again?.(this.value);t&&this.page.isConnected&&(this.timer=setTimeout(()=>{this.refresh()},t*1e3))}takeStale(){let t=this.stale&&this.page.isConnected;return this.stale=!1,t}async loadOnce(){let{route:t,api:e}=this.page.app;try{let o=await this.load();if(t!==this.page.app.route&&!this.options.costly)return;this.value=o,this.error=void 0}catch(o){this.error=await e.explain(o)}this.page.requestUpdate(),await this.page.updateComplete,this.page.dispatchEvent(new Event("page-loaded",{bubbles:!0}))}};function Oo(s,{t},e){let o=document.createElement("dialog");o.setAttribute("role","alertdialog"),o.setAttribute("aria-labelledby","question"),o.setAttribute("aria-describedby","explanation");let r=e.danger?"loud danger":"loud";return De(c`
      <h2 id="question">${e.title}</h2>
      <div id="explanation">
        <p class="about">${e.about}</p>
        ${e.text&&c`<p>${e.text}</p>`}
        ${e.warning&&x("warning",e.warning)}
      </div>
      <div class="buttons">
        ${H(t("cancel"),()=>o.close())}
        ${H(e.yes,()=>o.close("yes"),{look:r})}
      </div>
    `,o),s.append(o),o.showModal(),o.querySelector("button")?.focus(),new Promise(n=>{o.addEventListener("close",()=>{o.remove(),n(o.returnValue==="yes")})})}var Xe=M`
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
`;var Lo=M`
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
`;var v=class extends L{constructor(){super(...arguments);this.busy=!1}static{this.styles=[Xe,Lo]}render(){let e=()=>this.error=void 0,o=q("close",this.app.locale.t("dismiss"),e);return c`
      ${this.content()}
      <div class="toast" role="alert">${this.error&&x("error",this.error,o)}</div>
    `}update(e){let o=this.shadowRoot?.activeElement;if(super.update(e),!o||o.isConnected)return;(this.renderRoot.querySelector(".reports")??this.closest("main"))?.focus({preventScroll:!0})}async perform(e){if(!this.busy){this.busy=!0,this.error=void 0;try{await e()}catch(o){this.error=await this.app.api.explain(o)}finally{this.busy=!1}}}confirm(e){return Oo(this.renderRoot,this.app.locale,e)}action(e,o,r="",n){return H(e,()=>{this.perform(o)},{look:r,name:n,off:this.busy})}loaded(e,o){return e.error?x("error",e.error):e.value===void 0?u:o(e.value)}};k([Z({attribute:!1})],v.prototype,"app",2),k([P()],v.prototype,"busy",2),k([P()],v.prototype,"error",2);var et=class extends v{constructor(){super(...arguments);this.saved=!1;this.automation=new w(this,()=>this.app.api.ask("automations",{entity_id:this.app.route.id}),{again:()=>30});this.diagnosis=new w(this,()=>this.diagnose(),{costly:!0});this.labels=new w(this,()=>this.app.api.texts("services"),{costly:!0})}async diagnose(){let{api:e,route:o,locale:r}=this.app;if(B(o.id??"")!=="script")return e.ask("diagnose",{entity_id:o.id,language:r.language})}async refresh(){await Promise.all([this.automation.refresh(),this.diagnosis.refresh()])}content(){return this.loaded(this.automation,({items:[e],days:o})=>e?[this.overview(e,o),this.loaded(this.diagnosis,r=>this.findings(r)),_e(this.app.locale,e)?u:this.settings(e)]:_("robot-off-outline",this.app.locale.t("automation.gone")))}overview(e,o){let{locale:r,status:n}=this.app,{t:i,day:l}=r,{title:a,scope:d,labelled:h}=e,p=_e(r,e)??i(h?"protected":"protected.not"),m=n.scopes?.find(f=>f.scope===d)?.letters,g=E("letters",{scope:d}),y=c`<div class="month">
      <p>${i("last_30_days")}: ${xe(r,e)}</p>
      ${Ye(r,e,o)}
      <p class="axis hint"><span>${l(o[0]??"")}</span> <span>${i("today")}</span></p>
    </div>`;return c`<section class="box padded">
      <div class="head">
        <h2>${R(a,p)}</h2>
        ${Ze(this,e,()=>this.refresh())}
      </div>
      ${Object.keys(e.counts).length?y:u}
      <p class="links">
        ${m?c`<a href=${g}>${i("letters.count",{count:m})}</a>`:u}
        <a href=${E("history",{scope:d})}>${i("open.history")}</a>
        ${Qe(r,e)}
      </p>
    </section>`}findings(e){if(!e)return u;let{t:o}=this.app.locale,{findings:r,inconclusive:n}=e;return c`<section class="box padded" aria-labelledby="diagnose">
      <div class="head">
        <h2 id="diagnose">${o("diagnose.title")}</h2>
        ${this.action(o("diagnose.again"),()=>this.diagnosis.refresh())}
      </div>
      ${r.map(i=>So(this,i,()=>this.refresh()))}
      ${n.map(({why:i})=>c`<p>${i}</p>`)}
      ${r.length||n.length?u:c`<p>${o("diagnose.nothing")}</p>`}
    </section>`}settings({entity_id:e,settings:o,labelled:r}){let{api:n,locale:i}=this.app,{t:l}=i,a=h=>{h.preventDefault();let p=Co(h.target,o);this.perform(async()=>{await n.protect(e,p),await this.refresh(),this.saved=!0})},d=this.loaded(this.labels,h=>He(JSON.stringify(o),Eo(i,h,o)));return c`<form
      class="box padded"
      aria-labelledby="settings"
      @submit=${a}
      @input=${()=>this.saved=!1}
    >
      <h2 id="settings">${R(l("settings"),l("settings.hint"))}</h2>
      ${d}
      <div class="buttons">
        <button class="loud" aria-disabled=${this.busy}>
          ${l(r?"save":"save_and_protect")}
        </button>
        <span role="status">${this.saved?l("saved"):u}</span>
      </div>
    </form>`}};k([P()],et.prototype,"saved",2);$("run-once-automation",et);var jo=(s,t,e)=>{let o=new Map;for(let r=t;r<=e;r++)o.set(s[r],r);return o},O=re(class extends U{constructor(s){if(super(s),s.type!==Ie.CHILD)throw Error("repeat() can only be used in text expressions")}dt(s,t,e){let o;e===void 0?e=t:t!==void 0&&(o=t);let r=[],n=[],i=0;for(let l of s)r[i]=o?o(l,i):i,n[i]=e(l,i),i++;return{values:n,keys:r}}render(s,t,e){return this.dt(s,t,e).values}update(s,[t,e,o]){let r=Gt(s),{values:n,keys:i}=this.dt(t,e,o);if(!Array.isArray(r))return this.ut=i,n;let l=this.ut??=[],a=[],d,h,p=0,m=r.length-1,g=0,y=n.length-1;for(;p<=m&&g<=y;)if(r[p]===null)p++;else if(r[m]===null)m--;else if(l[p]===i[g])a[g]=z(r[p],n[g]),p++,g++;else if(l[m]===i[y])a[y]=z(r[m],n[y]),m--,y--;else if(l[p]===i[y])a[y]=z(r[p],n[y]),se(s,a[y+1],r[p]),p++,y--;else if(l[m]===i[g])a[g]=z(r[m],n[g]),se(s,r[p],r[m]),m--,g++;else if(d===void 0&&(d=jo(i,g,y),h=jo(l,p,m)),d.has(l[p]))if(d.has(l[m])){let f=h.get(i[g]),b=f!==void 0?r[f]:null;if(b===null){let S=se(s,r[p]);z(S,n[g]),a[g]=S}else a[g]=z(b,n[g]),se(s,r[p],b),r[f]=null;g++}else ze(r[m]),m--;else ze(r[p]),p++;for(;g<=y;){let f=se(s,a[y+1]);z(f,n[g]),a[g++]=f}for(;p<=m;){let f=r[p++];f!==null&&ze(f)}return this.ut=i,Ue(s,a),C}});var No="run_once/dead_letter_alert.yaml";function vr(s,t,e){return[`- id: ${s}`,`  alias: ${JSON.stringify(t)}`,"  use_blueprint:",`    path: ${No}`,"    input:",`      phones: ["${e.id}"]`].join(`
`)}var ke=class extends v{constructor(){super(...arguments);this.found=new w(this,()=>this.ask(),{again:()=>30})}static{this.styles=[...v.styles,M`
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
    `]}render(){return c`${this.content()}`}content(){let{t:e}=this.app.locale,{result:o}=this;if(o&&"made"in o)return this.success(o.made,o.phone);let r=this.found.value;if(!r||r.alerts.some(i=>i.on))return u;let[n]=r.alerts;return x("warning",c`<p class="about">${e("offer.title")}</p>
        ${n?this.switchOn(n):this.choice(r.phones)} ${this.trouble()}`)}switchOn({name:e,entity_id:o}){let{api:r,locale:n}=this.app,i=()=>r.automation("turn_on",{entity_id:o});return c`<p>${n.t("offer.off",{name:e})}</p>
      ${this.press(n.t("offer.switch_on"),i)}`}choice(e){let{api:o,locale:r}=this.app,{t:n}=r,i=e.find(d=>d.id===this.chosenId)??e.find(d=>d.user_id===o.userId)??e[0];if(!i)return c`<p>${n("offer.no_phone")}</p>
        <p><a href="/config/blueprint/dashboard">${n("offer.blueprints")}</a></p>`;let l=({target:d})=>this.chosenId=d.value,a=d=>e.some(h=>h!==d&&h.name===d.name);return c`<p>${n("offer.text")}</p>
      <div class="buttons">
        <select aria-label=${n("offer.phone")} @change=${l}>
          ${e.map(d=>c`<option value=${d.id} .selected=${d===i}>
                ${A(d.name,a(d)&&d.model)}
              </option>`)}
        </select>
        ${this.press(n("offer.make"),()=>this.make(i))}
      </div>`}trouble(){let{result:e}=this;return!e||"made"in e?u:"error"in e?c`<p role="alert">${e.error}</p>`:c`<p role="alert">${this.app.locale.t("offer.yaml")}</p>
      <pre tabindex="0">${e.yaml}</pre>`}success({item_id:e},{name:o}){let{t:r}=this.app.locale,n=`/config/automation/edit/${encodeURIComponent(e??"")}`,i=c`<p role="status">${r("offer.made",{name:o})}</p>
      <p><a href=${n}>${r("offer.edit")}</a></p>`,l=q("close",r("dismiss"),()=>this.result=void 0);return x("success",i,l)}press(e,o){let r=async()=>{this.result=void 0;try{await o()}catch(n){this.result={error:await this.app.api.explain(n)}}await this.found.refresh()};return this.action(e,r,"loud")}ask(){return this.app.api.ask("alerts",{})}async make(e){let{api:o,locale:r}=this.app,{alerts:n,free_id:i}=await this.ask();if(n.length)return;let l=r.t("offer.alias"),a={alias:l,use_blueprint:{path:No,input:{phones:[e.id]}}},d=await this.save(i,a);d&&await o.automation("trigger",{entity_id:d.entity_id}),this.result=d?{made:d,phone:e}:{yaml:vr(i,l,e)}}async save(e,o){let{api:r}=this.app;if(!await r.editAutomation("POST",e,o))return;await r.automation("reload",{id:e});let n=(await this.ask()).alerts.find(i=>i.item_id===e);return n||await r.editAutomation("DELETE",e),n}};k([P()],ke.prototype,"chosenId",2),k([P()],ke.prototype,"result",2);$("run-once-alert-offer",ke);var N=20,wr=250,Mo;function de({route:s},t){function e({target:o}){clearTimeout(Mo),Mo=setTimeout(()=>{o.isConnected&&bt($e(),{q:o.value})},wr)}return c`<label class="search">
    ${T("magnify")}
    <input
      type="search"
      maxlength="255"
      aria-label=${t}
      placeholder=${t}
      .value=${s.params.q??""}
      @input=${e}
    />
  </label>`}function Ae({route:s},t,e,o){let r=s.params[t]??"",i=o.some(([a])=>a===r)?o:[...o,[r,r]];return c`<select aria-label=${e} @change=${({target:a})=>bt(s,{[t]:a.value})}>
    ${i.map(([a,d])=>c`<option value=${a} .selected=${a===r}>${d}</option>`)}
  </select>`}function tt(s,t){let{t:e,compare:o}=s.locale,r=t.map(n=>[n.scope,n.title]);return r.sort(([,n],[,i])=>o(n,i)),Ae(s,"scope",e("automation"),[["",e("scope.all")],...r])}function F({route:s,locale:t},e,o,r=N){let n=j(s,r);if(e<=r&&!n)return u;let[i,l]=[n/r+1,Math.max(Math.ceil(e/r),1)],a=(m,g,y)=>{let f=y>1?{page:String(y),as_of:o?.toString()}:{},b=E(s.tab,{...s.params,page:"",as_of:"",...f}),S=y===i||y<1||y>l;return c`<a
      class="round"
      role="link"
      tabindex="0"
      href=${we(S?void 0:b)}
      aria-disabled=${S}
      aria-label=${g}
      title=${g}
      >${T(m)}</a
    >`},{t:d}=t,[h,p]=[Math.min(n+1,e),Math.min(n+r,e)];return c`<div class="pager">
    <small>${d("page.range",{from:h,to:p,total:e})}</small>
    ${a("page-first",d("page.first"),1)}
    ${a("chevron-left",d("page.previous"),Math.min(i-1,l))}
    ${a("chevron-right",d("page.next"),i+1)} ${a("page-last",d("page.last"),l)}
  </div>`}var wt=50,$t=class extends v{constructor(){super(...arguments);this.automations=new w(this,()=>this.app.api.ask("automations",{}),{again:()=>30});this.diagnosis=new w(this,()=>this.app.api.ask("diagnose",{language:this.app.locale.language}),{costly:!0})}content(){return c`<run-once-alert-offer .app=${this.app}></run-once-alert-offer>
      ${this.loaded(this.automations,({items:e,days:o})=>this.list(e,o))}`}list(e,o){let{locale:r,route:n}=this.app,{t:i,compare:l}=r;if(!e.length)return _("robot-outline",i("automations.none"),i("automations.create"));let a=this.onTop??=new Set(e.filter(vt).map(f=>f.entity_id)),d=f=>+!a.has(f.entity_id),h=(n.params.q??"").trim().toLowerCase(),p=e.filter(f=>`${f.title} ${f.entity_id}`.toLowerCase().includes(h)).sort((f,b)=>d(f)-d(b)||l(f.title,b.title)),m=j(n,wt),g=c`<p class="about">${i("start.title")}</p>
      <p>${i("start.text")}</p>`,y=O(p.slice(m,m+wt),f=>f.entity_id,f=>this.row(f,o));return c`
      ${a.size?u:x("info",g)}
      <div class="filters">${de(this.app,i("search.name"))}</div>
      ${p.length?c`<ul class="box">
              ${y}
            </ul>`:_("filter-outline",i("no_match"))}
      ${F(this.app,p.length,void 0,wt)}
    `}row(e,o){let{locale:r,status:n}=this.app,{t:i}=r,{entity_id:l,title:a,scope:d,counts:h,claims:p}=e,m=Object.keys(h).length>0,g=n.scopes?.find(V=>V.scope===d)?.letters??0,f=(this.diagnosis.value?.findings??[]).find(V=>V.entity_id===l&&!V.stopped),b=vt(e)||m?xe(r,e):void 0,S=R(a,B(l)==="script"&&i("script"),b,!p&&_e(r,e));return c`<li class="with-switch">
      <a class="row wrapping" href=${ae("automations",l)}>
        ${S} ${f?X(f.title,"warning"):u}
        ${g?X(i("letters.count",{count:g}),"error"):u}
        ${m?Ye(r,e,o):u}
      </a>
      ${Ze(this,e,()=>this.automations.refresh())}
    </li>`}};$("run-once-automations",$t);var $r={closed:["electric-switch-closed","success"],open:["electric-switch","error"],half_open:["electric-switch","warning"],paused:["pause","warning"]};function xt({state:s,paused:t}){return t||s!=="closed"}function Do({t:s,time:t},e){let{title:o,state:r,paused:n,failures:i,next_probe:l}=e,[a,d]=$r[n?"paused":r];return[T(a,d),R(o,n&&s("state.paused"),!(n&&r==="closed")&&s(`state.${r}`),i>0&&s("failures",{count:i}),r==="open"&&!n&&l&&s("next_probe",{time:t(l)}))]}var _t=class extends v{content(){let{status:t,locale:e,route:o}=this.app,{t:r,compare:n}=e;if(!t.breakers.length)return _("electric-switch-closed",r("breakers.none"),r("breakers.none.hint"));let i=t.breakers.toSorted((a,d)=>Number(xt(d))-Number(xt(a))||n(a.title,d.title)),l=j(o,N);return c`
      <ul class="box">
        ${O(i.slice(l,l+N),a=>a.name,a=>this.row(a))}
      </ul>
      ${F(this.app,i.length)}
    `}row(t){let{api:e,locale:o}=this.app,{t:r}=o,{name:n,title:i,state:l,paused:a,failures:d}=t,h=(g,y)=>this.action(g,y,"",`${g}: ${i}`),p=()=>e.resetBreaker(n),m=()=>e.ask("pause",{breaker:n,paused:!a});return c`<li class="row wrapping">
      ${Do(o,t)}
      <div class="buttons">
        ${l!=="closed"||d>0?h(r("reset"),p):u}
        ${h(r(a?"resume":"pause"),m)}
      </div>
    </li>`}};$("run-once-breakers",_t);var xr=["done","waiting",...Fe,"discarded","replaced","switched_off","timed_out","released"],kt=class extends v{constructor(){super(...arguments);this.history=new w(this,()=>this.load(),{again:()=>this.app.route.params.q?30:5});this.scopes=new w(this,()=>this.app.api.ask("history/scopes",{}),{costly:!0})}load(){let{api:e,route:o}=this.app,{scope:r,outcome:n,q:i,as_of:l}=o.params,a={offset:j(o,N),limit:N},d=Number(l)||void 0;return e.ask("history",{scope:r,outcome:n,search:i,as_of:d,...a})}content(){let{app:e}=this,{t:o}=e.locale,r=xr.map(n=>[n,o(`outcome.${n}`)]);return c`
      <div class="filters">
        ${de(e,o("search.key"))} ${tt(e,this.scopes.value?.items??[])}
        ${Ae(e,"outcome",o("outcome"),[["",o("outcome.all")],...r])}
      </div>
      ${this.loaded(this.history,n=>this.list(n))}
    `}list({items:e,total:o,as_of:r}){let{t:n}=this.app.locale,i=Object.keys(this.app.route.params).length>0;return!o&&!i?_("history",n("history.none"),n("history.none.hint")):o?c`
      <ul class="box">
        ${O(e,l=>l.id,l=>this.row(l))}
      </ul>
      ${F(this.app,o,r)}
    `:_("filter-outline",n("no_match"),n("history.limits"))}row({id:e,title:o,key:r,at:n,outcome:i,attempts:l,duplicates:a}){let{locale:d}=this.app,{t:h,time:p}=d,m=R(o,p(n),ie(r),l>1&&h("attempts.count",{count:l}),a>0&&h("duplicates.count",{count:a}));return c`<li>
      <a class="row" href=${ae("history",e)}>${m} ${ce(d,i)}</a>
    </li>`}};$("run-once-history",kt);var pe=class{constructor(t){this.page=t;this.reports=[];this.forced=new WeakSet}get awaited(){return this.reports.some(t=>Se(t)&&!t.progress?.setback)}async replay(t){this.start(t,"replay",await this.sendReplay(t.ids,!1),!0)}async replayDespiteDoubt(t){let e=await this.sendReplay(t.ids,!1);e.skipped.in_doubt&&(e=await this.sendReplay(e.skipped.in_doubt,!0)),this.start(t,"replay",e,!0)}async force(t){let e=await this.sendReplay(t.ids,!0);this.forced.add(t.ids),this.add(t,"replay",e,!0)}async resolve(t,e=!1){let o=await this.page.app.api.ask("letters/resolve",{ids:t.ids,resume:e});this.start(t,"resolve",o,e)}async discard(t){let e=await this.page.app.api.ask("letters/discard",{ids:t.ids});this.start(t,"discard",e,!1)}dismiss(t){this.reports=this.reports.filter(e=>e!==t),this.page.requestUpdate()}sendReplay(t,e){return this.page.app.api.ask("letters/replay",{ids:t,force:e})}start(t,e,o,r){this.reports=this.reports.filter(Se),this.add(t,e,o,r)}add({name:t},e,o,r){let n={name:t,action:e,...o};this.reports=[n,...this.reports],r&&o.done.length&&(n.progress={pending:o.done,setback:null,closed:{},failed:[]},this.follow(n,n.progress)),this.page.requestUpdate()}async follow(t,e){for(;e.pending.length&&this.page.isConnected&&this.reports.includes(t);){let o=e.pending.slice(0,200),r=await this.page.app.api.ask("letters/progress",{ids:o,since:t.at}).catch(()=>{});r&&(_r(e,r),e.pending=[...e.pending.slice(o.length),...r.pending],this.page.requestUpdate()),r?.pending.length!==0&&await new Promise(n=>setTimeout(n,700))}}};function Se(s){return!!s.progress?.pending.length}function _r(s,t){s.setback=t.setback??s.setback;for(let[e,o]of Object.entries(t.closed))s.closed[e]=(s.closed[e]??0)+o;for(let e of t.failed){let o=s.failed.find(r=>r.reason===e.reason&&r.obstacle===e.obstacle);o?o.ids=[...o.ids,...e.ids]:s.failed.push(e)}}var kr=["in_doubt","replaced","done_since","pair","touched","conditions"];function Ar({reason:s,obstacle:t}){return s==="in_doubt"?s:t==="conditions"?t:void 0}function At(s,t,e,o){if(t.forced.has(e.ids))return u;let{t:r}=s.app.locale,n=async()=>{await s.confirm({title:r("confirm.force",{count:e.ids.length}),about:e.name,text:r("explain.force"),warning:r(`force.${o}`),yes:r("force"),danger:!0})&&await t.force(e)};return s.action(r("force"),n,"filled danger")}function ot(s,t){return c`<div class="reports" role="status" tabindex="-1">
    ${O(t.reports,e=>e,e=>Sr(s,t,e))}
  </div>`}function Sr(s,t,e){let{locale:o}=s.app,{t:r,word:n}=o,{name:i,action:l,done:a,progress:d}=e,h=(y,f,b)=>c`<p>${y}</p>
      ${b&&At(s,t,{name:i,ids:f},b)}`,p=Object.entries(e.skipped).map(([y,f])=>{let b={pair:e.calls,touched:e.touches}[y]?.join("; ")??"",S=`${r(`skipped.${l}`,{count:f.length})} ${n("why",y)} ${b}`,V=kr.find(ue=>ue===y),nt=c`<p><a href=${E("breakers")}>${r("open.breakers")}</a></p>`;return[h(S,f,V),y==="breaker"?nt:u]}),m=(d?.failed??[]).map(y=>{let f=r("replay.failed",{count:y.ids.length,error:ee(o,y)});return h(f,y.ids,Se(e)?void 0:Ar(y))}),g=l!=="replay"&&!d&&a.length?c`<p>${r(`done.${l}`,{count:a.length})}</p>`:u;return x(Er(e),c`<p class="about">${i}</p>
      ${g} ${d&&Tr(s,d,a.length)} ${m} ${p}`,q("close",r("dismiss"),()=>t.dismiss(e)))}function Tr(s,{pending:t,setback:e,closed:o},r){let{locale:n}=s.app,{t:i}=n,l=r-t.length,{done:a=0,...d}=o,h=Object.values(d).reduce((m,g)=>m+g,0),p=i("replay.running",{count:r,ended:l});return[t.length?c`<p>${p}</p>
          <progress aria-label=${p} max=${r} value=${l}></progress>`:u,t.length&&e?c`<p>${i("replay.setback",{error:ee(n,e)})}</p>`:u,a?c`<p>${i("replay.done",{count:a})}</p>`:u,h?c`<p>${i("replay.closed",{count:h})}</p>`:u]}function Er(s){return s.progress?.failed.length?"error":Object.keys(s.skipped).length?"warning":Se(s)?s.progress?.setback?"warning":"info":"success"}var St=class extends v{constructor(){super(...arguments);this.settling=new pe(this);this.groups=new w(this,()=>this.load())}async load(){let{api:e,route:o}=this.app,{scope:r,reason:n,q:i,as_of:l}=o.params,a={scope:r,reason:n,search:i,as_of:Number(l)||void 0,offset:j(o,N),limit:N};if(!r||!n)return{...await e.ask("letters/groups",a),search:i};let d=await e.ask("letters",a),h=d.items[0]?.title;return{...d,search:i,items:h?[{...d,scope:r,reason:n,title:h}]:[]}}content(){let{app:e}=this,{t:o}=e.locale,r=Fe.map(i=>[i,o(`outcome.${i}`)]),n=c`<div class="filters">
      ${de(e,o("search.key"))} ${tt(e,e.status.scopes??[])}
      ${Ae(e,"reason",o("reason"),[["",o("reason.all")],...r])}
    </div>`;return c`
      ${e.status.letters?n:u} ${ot(this,this.settling)}
      ${this.loaded(this.groups,i=>this.list(i))}
    `}list(e){let{t:o}=this.app.locale;return e.total?c`
      ${O(e.items,r=>`${r.reason}/${r.scope}`,r=>this.group(r,e))}
      ${F(this.app,e.total,e.as_of)}
    `:this.app.status.letters?_("filter-outline",o("no_match")):_("check-circle-outline",o("letters.none"),o("letters.none.hint"))}group(e,o){let{locale:r,route:n}=this.app,{t:i,word:l}=r,{scope:a,reason:d,title:h,total:p,items:m}=e,g=E("letters",{scope:a,reason:d,q:o.search}),y=p>m.length&&!(n.params.scope&&n.params.reason),f=(b,S="")=>this.action(i(`all.${b}`),()=>this.settle(b,e,o),S);return c`<section class="box" aria-label=${A(h,l("outcome",d))}>
      <div class="head">
        <h2>${R(h,i("letters.count",{count:p}))}</h2>
        ${ce(r,d)}
      </div>
      <ul>
        ${O(m,b=>b.id,b=>this.row(b))}
      </ul>
      ${p>1?c`<div class="buttons foot">
              ${y?c`<a href=${g}>${i("letters.show_all",{count:p})}</a>`:u}
              ${f("replay","filled")} ${f("resolve")} ${f("discard","danger")}
            </div>`:u}
    </section>`}row(e){let{locale:o}=this.app,{t:r,time:n}=o,[i,l]=[ie(e.key),n(e.created_at)];return c`<li>
      <a class="row" href=${ae("letters",e.id)}>
        ${R(i??l,i&&l,ee(o,e))}
        ${e.retrying?X(r("retrying"),"info"):u} ${T("chevron-right")}
      </a>
    </li>`}async settle(e,o,{search:r,as_of:n}){let{api:i,locale:l}=this.app,{t:a,word:d}=l,{scope:h,reason:p,title:m}=o,{ids:g}=await i.ask("letters/select",{scope:h,reason:p,search:r,as_of:n});if(!g.length)return;let y=A(m,d("outcome",p),r&&`“${r}”`),f=e==="replay"&&p==="in_doubt";await this.confirm({title:a(`confirm.${e}`,{count:g.length}),about:y,text:a(`explain.${e}`),warning:f?a("warn.in_doubt"):void 0,yes:a(e),danger:e==="discard"})&&await this.settling[e]({name:y,ids:g})}};$("run-once-letters",St);function Io(s,t,e,o){let{locale:r}=s.app,{t:n,word:i,number:l}=r,a={name:o,ids:[e.id]},d=e.reason==="in_doubt",h=d?Pr:Rr,p=c`<pre tabindex="0" role="group" aria-label=${n("payload")}>
${e.payload}</pre>`;return c`<section class="box padded" aria-label=${n("letter")}>
    <h2>${n(d?"doubt.question":"letter")}</h2>
    <p>${i("meaning",e.reason)} ${e.retrying?n("retrying.hint"):u}</p>
    ${Ke([[n("step"),e.step&&Ve(r,e.step)],[n(e.first_error?"latest_error":"error"),ee(r,e)],[n("first_error"),e.first_error],[n("repeats"),e.repeats.join("; ")||null],[n("attempts"),l(e.attempts)],[n("instance"),e.instance]])}
    ${e.payload?p:u}
    ${e.payload_cut?c`<p class="hint">${n("payload.cut")}</p>`:u}
    ${e.replayable?u:c`<p class="hint">${n("why.not_replayable")}</p>`}
    ${t.awaited?u:h(s,t,e,a)}
  </section>`}function Pr(s,t,e,o){let{t:r}=s.app.locale,n=(h,p,m,g)=>c`<div>${s.action(h,m,g)} <small>${p}</small></div>`,i=e.has_rest&&e.replayable,l=r(i?"doubt.happened.resume":"doubt.happened.effect"),a=r(e.resumes?"doubt.not.effect":"doubt.not.restart"),d=()=>t.replayDespiteDoubt(o);return c`<div class="choices">
    ${n(r("doubt.happened"),l,()=>t.resolve(o,i),"filled")}
    ${e.replayable?n(r("doubt.not"),a,d,"filled"):u}
    ${n(r("doubt.forget"),r("explain.discard"),()=>t.discard(o),"filled danger")}
  </div>`}function Rr(s,t,e,o){let{t:r}=s.app.locale,n=a=>async()=>{await s.confirm({title:r(`confirm.${a}`,{count:1}),about:o.name,text:r(`explain.${a}`),yes:r(a),danger:a==="discard"})&&await t[a](o)},i=s.action(r("replay"),()=>t.replay(o),"loud"),l=e.obstacle==="conditions"&&!t.reports.length;return c`<div class="buttons">
    ${e.replayable?i:u}
    ${e.replayable&&l?At(s,t,o,"conditions"):u}
    ${s.action(r("resolve"),n("resolve"))}
    ${s.action(r("discard"),n("discard"),"danger")}
  </div>`}function Uo(s,t,e){let{t:o}=s,{steps:r,outcome:n}=t,i=[...r.map(d=>Cr(s,d,t.attempts>1)),...n==="waiting"?[]:[Or(s,t,e.letter)],...e.duplicates.map(d=>Lr(s,d))].sort((d,h)=>Date.parse(d.at)-Date.parse(h.at)),l=[{at:t.at,tone:"neutral",text:o("arrived")},...i],a=t.duplicates-e.duplicates.length;return a>0&&l.push({tone:"neutral",text:o("duplicates.more",{count:a})}),e.waiting&&l.push(jr(s,e.waiting)),c`<ol class="timeline">
    ${l.map(({at:d,tone:h,text:p,details:m})=>c`<li class=${h}>
          <span>${p}</span>
          ${d?c`<time datetime=${d}>${s.exactTime(d)}</time>`:u} ${m}
        </li>`)}
  </ol>`}function Cr(s,t,e){let{t:o,word:r}=s,n=e&&o("attempt.number",{number:t.attempt});return{at:t.at,tone:le(t.result),text:Ve(s,t),details:c`<small>${A(n,r("result",t.result),t.error)}</small>`}}function Or({word:s},t,e){let{updated_at:o,error:r,steps:n}=t,i=e?.resolution==="resolved"?e.resolution:t.outcome,l=!r||n.some(a=>a.error?.startsWith(r));return{at:o,tone:le(i),text:s("outcome",i),details:l?u:c`<small>${r}</small>`}}function Lr(s,{winner:t,refused:e,same_data:o}){let{t:r,exactTime:n}=s,i=We(s,[r("duplicate.first"),r("duplicate.this")],[t,e],[[r("time"),a=>a.at&&n(a.at)],[r("trigger"),a=>a.trigger],[r("trigger_id"),a=>a.trigger_id],[r("context"),a=>a.context_id],[r("digest"),a=>a.data_digest],[r("instance"),a=>a.instance]]),l=e.data_digest&&!o;return{at:e.at,tone:"neutral",text:r("duplicate.stopped"),details:c`${l?c`<small>${r("duplicate.different")}</small>`:u}
      <details>
        <summary>${r("compare")}</summary>
        ${i}
      </details>`}}function jr({t:s,word:t,time:e},o){let{waits_for:r,due_at:n,deadline:i}=o,l=A(n&&s("waiting.due",{time:e(n)}),i&&s("waiting.deadline",{time:e(i)}));return{tone:"info",text:r?t("waits_for",r):s("running"),details:c`<small>${l}</small>`}}var Nr=100,Tt=class extends v{constructor(){super(...arguments);this.settling=new pe(this);this.story=new w(this,()=>this.load(),{again:({operation:e})=>e?.outcome==="waiting"?1:10})}load(){return this.app.api.ask("operation",{operation:this.app.route.id??""})}content(){return this.loaded(this.story,e=>this.show(e))}show(e){let{locale:o}=this.app,{t:r,word:n,time:i}=o,{operation:l,letter:a}=e,d=l??a;if(!d)return _("history",r("operation.gone"),r("history.limits"));let{title:h,scope:p,origin:m}=d,g=ie(d.key),y=l?.at??a?.created_at??"",f=l?.outcome??a?.resolution??a?.reason??"",b=A(h,g&&ne(g,Nr),i(y));return c`
      <section class="box padded">
        <div class="head">
          <h2>${h}</h2>
          ${ce(o,f)}
        </div>
        ${Ke([[r("key"),gt(d.key)]])}
        <p class="links">
          ${m&&[Ge(r("open.trace"),m),Qe(o,m)]}
          <a href=${E("history",{scope:p})}>${r("open.history")}</a>
        </p>
      </section>
      ${a&&!a.resolution?Io(this,this.settling,a,b):u}
      ${ot(this,this.settling)}
      <section class="box padded" aria-labelledby="timeline">
        <h2 id="timeline">${r("timeline")}</h2>
        ${l?Uo(o,l,e):c`<p>${n("outcome",f)}</p>
                <p class="hint">${r("timeline.none")}</p>`}
      </section>
    `}};$("run-once-operation",Tt);var Mr=5,rt=class extends v{constructor(){super(...arguments);this.webhooks=new w(this,()=>this.app.api.ask("webhooks",{}),{again:()=>Mr})}content(){let{t:e}=this.app.locale;return this.loaded(this.webhooks,({items:o})=>o.length?c`<p class="hint">${e("webhooks.secret")}</p>
        ${o.map((r,n)=>this.box(r,this.titleOf(r,o),n))}`:_("webhook",e("webhooks.none"),e("webhooks.none.hint")))}titleOf({name:e,entity_id:o},r){let n=[...new Set(r.filter(i=>i.name===e).map(i=>i.entity_id))];return n.length>1?`${e} (${String(n.indexOf(o)+1)})`:e}box(e,o,r){let{t:n}=this.app.locale,{item_id:i,forwards_to:l}=e,a=A(!e.enabled&&n(e.valid?"webhook.off":"webhook.invalid"),l&&n("webhook.forwards",{to:ne(l,60)}),n(e.local_only?"webhook.local":"webhook.anywhere"),n(e.has_secret?"webhook.signed":"webhook.unsigned")),d=i&&`/config/automation/edit/${encodeURIComponent(i)}`;return c`<section class="box padded" aria-label=${o}>
      <h2>${d?c`<a href=${d}>${o}</a>`:o}</h2>
      <p class="hint">${a}</p>
      ${this.addresses(e,r)} ${this.lastRequests(e)}
    </section>`}addresses({url:e,path:o,cloud_id:r,cloud_url:n,local_only:i},l){let{t:a}=this.app.locale,d=this.address(`own-${l}`,a("address"),e??location.origin+o);if(!r)return e?d:c`${d}
        <p class="hint">${a("webhook.no_url")} ${i?"":a("webhook.no_cloud")}</p>`;let h=async()=>{await this.app.api.createCloudAddress(r),await this.webhooks.refresh()},p=n?this.address(`cloud-${l}`,a("webhook.cloud"),n):c`<p>${this.action(a("webhook.cloud.create"),h,"filled")}</p>`;return c`${p} ${e?d:u}`}address(e,o,r){let{t:n}=this.app.locale,i=n(this.copied===r?"copied":"copy");return c`<div role="group" aria-label=${o}>
      <label class="hint" for=${e}>${o}</label>
      <div class="inline">
        <input id=${e} class="code" readonly .value=${r} />
        ${H(i,()=>this.copy(e),{look:"filled"})}
      </div>
    </div>`}lastRequests({last:{taken_at:e,refused_at:o,refusal:r}}){let{t:n,time:i,word:l}=this.app.locale,a=e?n("webhook.taken",{time:i(e)}):n("webhook.quiet");if(!o||!r)return c`<p class="hint">${a}</p>`;let d=`${n("webhook.refused",{time:i(o)})} ${l("webhook.refusal",r)}`;return e&&new Date(e)>new Date(o)?c`<p class="hint">${a} ${d}</p>`:c`${x("warning",d)} ${e?c`<p class="hint">${a}</p>`:u}`}copy(e){let o=this.renderRoot.querySelector(`#${e}`);o?.select(),document.execCommand("copy")&&(this.copied=o?.value)}};k([P()],rt.prototype,"copied",2);$("run-once-webhooks",rt);var st=class{constructor(t,e=()=>t.requestUpdate()){this.host=t;this.onChange=e;this.round=0;this.show=t=>{this.value=t,this.onChange()};this.subscribe=()=>{if(!this.connection?.connected)return;let t=this.round,e={resubscribe:!1};this.connection.subscribeMessage(this.show,{type:"run_once/subscribe"},e).then(o=>{t===this.round?this.unsubscribe=o:zo(o)},()=>{t===this.round&&(this.show({problem:"closed"}),this.timer=setTimeout(this.subscribe,3e3))})};this.lost=()=>{this.forget(),this.show({problem:"disconnected"})};t.addController(this)}hostConnected(){this.hostUpdate()}hostUpdate(){this.connection||!this.host.hass||!this.host.isConnected||(this.connection=this.host.hass.connection,this.connection.addEventListener("ready",this.subscribe),this.connection.addEventListener("disconnected",this.lost),this.subscribe())}hostDisconnected(){this.connection?.removeEventListener("ready",this.subscribe),this.connection?.removeEventListener("disconnected",this.lost),this.connection=void 0,zo(this.unsubscribe),this.forget()}forget(){clearTimeout(this.timer),this.unsubscribe=void 0,this.round++}};function zo(s){s?.().catch(()=>{})}var Ho=M`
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
`;var Dr={automations:"shield-check-outline",history:"history",letters:"email-alert-outline",breakers:"electric-switch",webhooks:"webhook"};function Ir(s){let{tab:t,id:e}=s.route;switch(t){case"automations":return e?c`<run-once-automation .app=${s}></run-once-automation>`:c`<run-once-automations .app=${s}></run-once-automations>`;case"history":case"letters":return e?c`<run-once-operation .app=${s}></run-once-operation>`:t==="history"?c`<run-once-history .app=${s}></run-once-history>`:c`<run-once-letters .app=${s}></run-once-letters>`;case"breakers":return c`<run-once-breakers .app=${s}></run-once-breakers>`;case"webhooks":return c`<run-once-webhooks .app=${s}></run-once-webhooks>`}}var te=class extends L{constructor(){super(...arguments);this.narrow=!1;this.place=$e();this.status=new st(this);this.address=location.href;this.scrollRestored=!1;this.followAddress=()=>{!$o()||this.address===location.href||(this.address=location.href,this.place=$e(),this.scrollRestored=!1)}}static{this.styles=[Xe,Ho]}connectedCallback(){super.connectedCallback(),this.followAddress(),window.addEventListener("location-changed",this.followAddress),window.addEventListener("popstate",this.followAddress)}disconnectedCallback(){super.disconnectedCallback(),window.removeEventListener("location-changed",this.followAddress),window.removeEventListener("popstate",this.followAddress)}restoreScroll(){this.scrollRestored||(this.scrollRestored=!0,this.main?.scrollTo(0,history.state?.runOnceScroll??0))}saveScroll(){let e={...history.state,runOnceScroll:this.main?.scrollTop};history.replaceState(e,"")}willUpdate(e){if(e.has("hass")&&this.hass){let o=go(this.hass);this.user={locale:o,api:new qe(this.hass,o)}}}updated(e){e.get("place")&&document.activeElement===document.body&&this.main?.focus()}render(){if(!this.user)return u;let{t:e}=this.user.locale;return c`
      <header>
        <div class="title">
          ${this.place.id?this.backButton(e("back")):this.menuButton()}
          <h1>${this.narrow?e(this.place.tab):"Run Once"}</h1>
        </div>
        <nav>${yt.map(o=>this.tabLink(o,e(o)))}</nav>
      </header>
      <main tabindex="-1" @click=${this.saveScroll} @page-loaded=${this.restoreScroll}>
        <div class="page">${this.page(this.user)}</div>
      </main>
    `}page(e){let o=this.status.value;if(!o)return u;if(o.problem!==null)return bo(e.locale,o.problem,!0);let r=this.place;return He(`${r.tab}/${r.id??""}`,Ir({...e,status:o,route:r}))}menuButton(){return c`<ha-menu-button .hass=${this.hass} .narrow=${this.narrow}></ha-menu-button>`}backButton(e){let{from:o}=history.state??{};return o?q("arrow-left",e,()=>history.back()):c`<a class="round" href=${E(this.place.tab)} aria-label=${e}>
      ${T("arrow-left")}
    </a>`}tabLink(e,o){let r=this.status.value,n=e==="letters"&&r?.problem===null?r.letters:0;return c`<a
      href=${E(e)}
      title=${o}
      aria-current=${e===this.place.tab?"page":"false"}
    >
      ${T(Dr[e])} <span class="name">${o}</span>
      ${n?c`<span class="tally">${n>99?"99+":n}</span>`:u}
    </a>`}};k([Z({attribute:!1,hasChanged:(e,o)=>Qt(o,e)})],te.prototype,"hass",2),k([Z({type:Boolean,reflect:!0})],te.prototype,"narrow",2),k([P()],te.prototype,"place",2),k([Vt("main")],te.prototype,"main",2);$("run-once-panel",te);
